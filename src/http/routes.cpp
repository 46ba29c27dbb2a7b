#include "http/routes.hpp"

#include "client/control.hpp"
#include "http/answers.hpp"
#include "http/speech_routes.hpp"
#include "util/log.hpp"
#include "util/text.hpp"

#include <fmt/core.h>

namespace vi::http {
namespace {

constexpr std::string_view k_front_page =
    "visual-intent is running. `visual-intent open` prints the URL of a review.\n";

void check_origin(const net::Request& request, int port) {
  const auto host = request.header("Host");
  if (!net::is_loopback_host(host, port)) {
    throw util::forbidden(fmt::format("The Host {} is refused. This service is only localhost:{}.",
                                      util::quote(host), port));
  }
  const auto origin = request.header("Origin");
  if (!origin.empty() && origin != fmt::format("http://{}", host)) {
    throw util::forbidden(
        fmt::format("The Origin {} is refused. Only the review's own page may call here.",
                    util::quote(origin)));
  }
}

void dispatch(service::Service& service, net::Exchange& exchange) {
  check_origin(exchange.request(), service.context().port);
  const auto path = exchange.request().path();
  const auto parts = util::split(path, '/');
  if (path.starts_with("/control/")) {
    route_control(service, exchange);
  } else if (path == "/handoff") {
    route_handoff(service, exchange);
  } else if (path.starts_with("/api/sessions/") && parts.size() == 5) {
    route_review(service.context(), exchange, parts[3], parts[4]);
  } else if (path.starts_with("/review/") && parts.size() == 3) {
    serve_shell(service.context(), exchange, parts[2]);
  } else if (path == "/assets/speech-socket.js") {
    serve_speech_socket(service.context(), exchange);
  } else if (path.starts_with("/assets/") && parts.size() == 3) {
    serve_asset(exchange, parts[2]);
  } else if (path == "/gallery") {
    serve_gallery(service.context(), exchange);
  } else if (path == "/") {
    exchange.respond(answer_of("text/plain; charset=utf-8", std::string(k_front_page)));
  } else {
    throw util::not_found("There is nothing at " + util::quote(path) + ".");
  }
}

void refuse(net::Exchange& exchange, const util::Failure& failure) {
  if (failure.kind() == util::Failure::Kind::unavailable) {
    util::log::error(failure.what());
  }
  const bool is_for_a_person = exchange.request().header("Accept").starts_with("text/html");
  auto response = is_for_a_person ? answer_of("text/plain; charset=utf-8", failure.what())
                                  : answer_of("application/json",
                                              json::encode(client::Problem{{failure.what()}}));
  response.status = net::status_for(failure.kind());
  exchange.respond(response);
}

} // namespace

void route(service::Service& service, net::Exchange& exchange) {
  try {
    dispatch(service, exchange);
  } catch (const util::Failure& failure) {
    refuse(exchange, failure);
  } catch (const std::exception& error) {
    refuse(exchange, util::unavailable(std::string("The service failed: ") + error.what()));
  }
}

} // namespace vi::http
