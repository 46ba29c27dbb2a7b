#include "service/port.hpp"

#include "util/json.hpp"

#include <fmt/core.h>

namespace vi::service {
namespace {

constexpr std::uint64_t k_max_file_bytes = 4096;

struct RememberedPort {
  std::int64_t wanted = 0;
  std::int64_t taken = 0;

  bool operator==(const RememberedPort&) const = default;
};

void describe(json::Object& object, RememberedPort& port) {
  object.field("wanted", port.wanted);
  object.field("taken", port.taken);
}

RememberedPort recall(const client::DataDirectory& data) {
  try {
    const auto text = util::read_file(data.remembered_port(), k_max_file_bytes);
    return json::decode<RememberedPort>(text, "The remembered port");
  } catch (const util::Failure&) {
    return {};
  }
}

} // namespace

net::Listener take_shell_port(const client::DataDirectory& data, std::optional<int> demanded) {
  const int wanted = demanded ? *demanded : client::port_setting();
  const bool is_strict = demanded && wanted != 0;
  const auto remembered = recall(data);

  std::vector<int> candidates{wanted};
  if (!is_strict) {
    if (remembered.taken != 0 && (wanted == 0 || wanted == remembered.wanted)) {
      candidates.insert(candidates.begin(), static_cast<int>(remembered.taken));
    }
    candidates.push_back(0);
  }
  for (const int port : candidates) {
    if (auto listener = net::listen_on_loopback(port)) {
      if (const RememberedPort now{wanted, listener->port}; now != remembered) {
        util::write_file_atomically(data.remembered_port(), json::encode(now) + "\n");
      }
      return std::move(*listener);
    }
  }
  throw util::conflict(
      fmt::format("Port {} is already in use. Choose another, or 0 for any free port.", wanted));
}

} // namespace vi::service
