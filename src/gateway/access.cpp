#include "gateway/access.hpp"

#include "util/crypto.hpp"
#include "util/text.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace vi::gateway {
namespace {

std::string cookie_prefix(int port) {
  return fmt::format("visual-intent-gateway-{}=", port);
}

/// Another localhost server may have set a cookie of the same name, so any one will do.
bool has_cookie(const net::Request& request, int port, std::string_view token) {
  const auto prefix = cookie_prefix(port);
  return std::ranges::any_of(util::split(request.header("Cookie"), ';'), [&](auto cookie) {
    cookie = util::trim(cookie);
    return cookie.starts_with(prefix) && util::secrets_match(cookie.substr(prefix.size()), token);
  });
}

} // namespace

void require_own_address(const net::Request& request, int port) {
  const auto host = request.header("Host");
  if (!net::is_loopback_host(host, port)) {
    throw util::forbidden(fmt::format("The Host {} is not this artifact's. Use localhost:{}.",
                                      util::quote(host), port));
  }
  const auto origin = request.header("Origin");
  if (!origin.empty() && origin != "http://" + util::to_lower(host)) {
    throw util::forbidden(
        fmt::format("The Origin {} may not use this artifact's files.", util::quote(origin)));
  }
}

void require_admission(const net::Request& request, int port, std::string_view token) {
  if (!has_cookie(request, port, token)) {
    throw util::forbidden("This artifact opens only through its review, which sets a cookie. Open "
                          "the review URL, and allow cookies for localhost.");
  }
  if (request.header("Sec-Fetch-Site") != "same-origin" && !is_navigation(request)) {
    throw util::forbidden("Only the artifact itself may load its files, and this request's "
                          "Sec-Fetch-Site is not same-origin.");
  }
}

std::string admission_cookie(int port, std::string_view token) {
  return fmt::format("{}{}; Path=/; HttpOnly; SameSite=Strict", cookie_prefix(port), token);
}

bool is_navigation(const net::Request& request) {
  const auto destination = request.header("Sec-Fetch-Dest");
  return request.method == "GET" && request.header("Sec-Fetch-Mode") == "navigate" &&
         destination != "object" && destination != "embed";
}

std::optional<std::string> local_location(std::string_view route) {
  if (!route.starts_with('/') || route.starts_with("//")) {
    return std::nullopt;
  }
  // Browsers drop tabs and take a backslash for a slash, and either could make `//` of the start.
  std::string location;
  for (const char byte : route) {
    const bool plain = byte > ' ' && byte <= '~' && byte != '\\';
    location += plain ? std::string(1, byte) : util::percent_encode_path({&byte, 1});
  }
  return location;
}

} // namespace vi::gateway
