#include "http/answers.hpp"

#include "http/extension.hpp"
#include "util/system/descriptor.hpp"
#include "util/text.hpp"

#include <fmt/core.h>

#include <array>

namespace vi::http {

net::Response answer_of(std::string_view media_type, std::string body) {
  return {.headers = {{"Content-Type", std::string(media_type)},
                      {"Cache-Control", "no-store"},
                      {"X-Content-Type-Options", "nosniff"},
                      {"X-Frame-Options", "DENY"},
                      {"Referrer-Policy", "no-referrer"},
                      {"Cross-Origin-Resource-Policy", "same-origin"},
                      {"Access-Control-Allow-Origin", std::string(k_extension_origin)},
                      {"Origin-Agent-Cluster", "?1"}},
          .body = std::move(body)};
}

void respond_with_json(net::Exchange& exchange, std::string body) {
  exchange.respond(answer_of("application/json", std::move(body)));
}

std::string_view bearer_token(const net::Request& request) {
  constexpr std::string_view scheme = "Bearer ";
  const auto header = request.header("Authorization");
  return header.starts_with(scheme) ? header.substr(scheme.size()) : std::string_view();
}

std::string_view credential_in(const net::Request& request) {
  const auto protocols = request.header("Sec-WebSocket-Protocol");
  return protocols.empty() ? bearer_token(request) : util::trim(util::split(protocols, ',').back());
}

void require_method(const net::Request& request, std::string_view method) {
  if (request.method != method && !(method == "GET" && request.method == "HEAD")) {
    throw util::invalid(fmt::format("This address takes only {} requests.", method));
  }
}

std::function<bool()> on_hang_up(const net::Exchange& exchange) {
  return [socket = exchange.socket()] {
    return util::wait_readable(std::array{socket}, {}).has_value();
  };
}

} // namespace vi::http
