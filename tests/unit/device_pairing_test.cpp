#include "catch.hpp"
#include "device/pairing.hpp"

using namespace vi;
using namespace std::chrono_literals;
using Kind = protocol::DeviceActKind;

namespace {

constexpr device::Clock::time_point k_start{};

void confirm(device::Pairing& pairing) {
  pairing.use_code(pairing.view().code.value_or(""), "10.0.0.2");
  pairing.confirm(pairing.view().number.value_or(""));
}

} // namespace

TEST_CASE("a code that is not confirmed within two minutes expires") {
  device::Pairing pairing("ses_1", "http://10.0.0.1:3743", k_start);
  pairing.desktop_arrived();
  CHECK_FALSE(pairing.has_expired(k_start + 119s));
  CHECK(pairing.has_expired(k_start + 121s));
  pairing.use_code(pairing.view().code.value_or(""), "10.0.0.2");
  CHECK_FALSE(pairing.view().code);
  CHECK(pairing.has_expired(k_start + 121s));
}

TEST_CASE("a pairing lasts while a tab shows its review, and ten minutes more") {
  device::Pairing pairing("ses_1", "http://10.0.0.1:3743", k_start);
  confirm(pairing);
  const auto turn = pairing.desktop_arrived();
  CHECK_FALSE(pairing.has_expired(k_start + 5h));
  pairing.desktop_left(turn, k_start + 5h);
  CHECK_FALSE(pairing.has_expired(k_start + 5h + 9min));
  CHECK(pairing.has_expired(k_start + 5h + 11min));
}

TEST_CASE("an act goes once, to the latest tab, and never waits for a tab to come") {
  device::Pairing pairing("ses_1", "http://10.0.0.1:3743", k_start);
  confirm(pairing);
  CHECK_THROWS(pairing.add_act({Kind::dictate, "act_0"}));
  const auto first = pairing.desktop_arrived();
  const auto second = pairing.desktop_arrived();
  pairing.add_act({Kind::shot, "act_1"});
  pairing.desktop_left(first, k_start);
  CHECK(pairing.take_acts(first).empty());
  CHECK(pairing.take_acts(second).size() == 1);
  CHECK(pairing.take_acts(second).empty());

  pairing.add_act({Kind::dictate, "act_2"});
  pairing.desktop_left(second, k_start);
  CHECK(pairing.take_acts(pairing.desktop_arrived()).empty());
}
