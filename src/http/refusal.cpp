#include "http/refusal.hpp"

#include "http/answers.hpp"
#include "http/extension.hpp"
#include "net/socket.hpp"
#include "protocol/tab.hpp"
#include "util/system/log.hpp"
#include "util/text.hpp"

#include <fmt/core.h>

namespace vi::http {

void check_origin(const net::Request& request, int port) {
  const auto host = request.header("Host");
  if (!net::is_loopback_host(host, port)) {
    throw util::forbidden(fmt::format("The Host {} is refused. This service is only localhost:{}.",
                                      util::quote(host), port));
  }
  const auto origin = request.header("Origin");
  const bool is_extension = origin == k_extension_origin && request.path().starts_with("/api/");
  if (!origin.empty() && !is_extension && origin != fmt::format("http://{}", host)) {
    throw util::forbidden(
        fmt::format("The Origin {} is refused. Only the review's own page may call here.",
                    util::quote(origin)));
  }
}

void refuse(net::Exchange& exchange, const util::Failure& failure) {
  if (failure.kind() == util::Failure::Kind::unavailable) {
    util::log::error(failure.what());
  }
  const bool is_for_a_person = exchange.request().header("Accept").starts_with("text/html");
  auto response = is_for_a_person ? answer_of("text/plain; charset=utf-8", failure.what())
                                  : answer_of("application/json",
                                              json::encode(protocol::Problem{{failure.what()}}));
  response.status = net::status_for(failure.kind());
  exchange.respond(response);
}

} // namespace vi::http
