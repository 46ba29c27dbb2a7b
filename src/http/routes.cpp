#include "http/routes.hpp"

#include "http/answers.hpp"
#include "http/refusal.hpp"
#include "util/text.hpp"

namespace vi::http {
namespace {

constexpr std::string_view k_front_page =
    "visual-intent is running. `visual-intent open` prints the URL of a review.\n";

/// The extension has no permission for this host, which would let it into every tab on loopback.
/// So it calls as any other origin does.
void answer_preflight(net::Exchange& exchange) {
  auto answer = answer_of("text/plain", "");
  answer.headers.emplace_back("Access-Control-Allow-Headers", "Authorization, Content-Type");
  answer.headers.emplace_back("Access-Control-Max-Age", "7200");
  exchange.respond(answer);
}

void dispatch(service::Service& service, net::Exchange& exchange) {
  check_origin(exchange.request(), net::local_port(exchange.socket()));
  const auto path = exchange.request().path();
  const auto parts = util::split(path, '/');
  if (path.starts_with("/api/") && exchange.request().method == "OPTIONS") {
    answer_preflight(exchange);
  } else if (path.starts_with("/api/extension/") && parts.size() == 4) {
    route_extension(service.context(), exchange, parts[3]);
  } else if (path.starts_with("/control/")) {
    route_control(service, exchange);
  } else if (path == "/handoff") {
    route_handoff(service, exchange);
  } else if (path.starts_with("/api/sessions/") && parts.size() == 5) {
    route_review(service.context(), exchange, parts[3], parts[4]);
  } else if (path.starts_with("/review/") && parts.size() == 3) {
    serve_shell(service.context(), exchange, parts[2]);
  } else if (path.starts_with("/launch/") && parts.size() == 3) {
    auto redirect = answer_of("text/plain", "");
    redirect.status = 303;
    redirect.headers.emplace_back(
        "Location", service.context().access.review_url_for_ticket(std::string(parts[2])));
    exchange.respond(redirect);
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
