#include "annotation/published_route.hpp"

#include "util/text.hpp"

#include <algorithm>
#include <array>

namespace vi::annotation {
namespace {

// The surest of the names in web/protocol/secrets.ts.
constexpr std::array k_secret_parts{"passw", "passcode", "passphrase", "secret",
                                    "token", "apikey",   "credential", "cardn"};
constexpr std::array k_secret_names{"pass", "pw", "pwd", "pin", "otp", "cvv", "cvc", "ssn", "jwt"};

bool is_secret_name(std::string_view written) {
  auto name = util::to_lower(util::percent_decode(written));
  std::erase_if(name, [](char letter) { return letter < 'a' || letter > 'z'; });
  const auto is_part = [&](const char* part) {
    return name.find(part) != std::string::npos;
  };
  return std::ranges::any_of(k_secret_parts, is_part) ||
         std::ranges::find(k_secret_names, name) != k_secret_names.end();
}

} // namespace

std::string published_route(std::string_view route) {
  std::string published;
  while (!route.empty()) {
    const auto part = route.substr(0, route.find_first_of("?&#", 1));
    route.remove_prefix(part.size());
    const auto equals = part.find('=');
    const bool is_secret = !published.empty() && equals != std::string_view::npos &&
                           is_secret_name(part.substr(1, equals - 1));
    published += is_secret ? std::string(part.substr(0, equals)) + "=***" : std::string(part);
  }
  return published;
}

} // namespace vi::annotation
