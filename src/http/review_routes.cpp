#include "http/answers.hpp"
#include "http/review_json.hpp"
#include "http/routes.hpp"
#include "http/speech_routes.hpp"
#include "http/trace_json.hpp"
#include "image/picture.hpp"
#include "net/websocket.hpp"
#include "service/checks.hpp"
#include "service/images.hpp"
#include "service/sending.hpp"
#include "service/sessions.hpp"
#include "service/shots.hpp"
#include "service/stills.hpp"
#include "service/tabs.hpp"
#include "util/text.hpp"

namespace vi::http {
namespace {

constexpr std::uint64_t k_max_command_bytes = std::uint64_t{4} << 20U;

struct StageCheck {
  std::string route;
  bool sweep = false;
};

void describe(json::Object& object, StageCheck& asked) {
  object.field("route", asked.route);
  object.defaulted("sweep", asked.sweep);
}

void serve_check(service::Context& context, net::Exchange& exchange,
                 const store::Session& session) {
  require_method(exchange.request(), "POST");
  const auto asked = json::decode<StageCheck>(exchange.read_body(k_max_command_bytes), "The check");
  const auto report =
      check_session(context, session, asked.route, {.sweep = asked.sweep}, on_hang_up(exchange));
  respond_with_json(exchange, json::encode(report));
}

void serve_bell(service::Context& context, net::Exchange& exchange, std::string_view session_id) {
  // A page can set no other header on a WebSocket.
  const auto protocols = util::split(exchange.request().header("Sec-WebSocket-Protocol"), ',');
  const auto session = authorize(context, session_id, util::trim(protocols.back()));
  net::OneWaySocket socket(exchange, "visual-intent");
  attend_tab(context, session, exchange.socket(), [&] { return socket.send("changed"); });
}

} // namespace

void route_review(service::Context& context, net::Exchange& exchange, std::string_view session_id,
                  std::string_view operation) {
  if (operation == "bell") {
    serve_bell(context, exchange, session_id);
    return;
  }
  const auto& request = exchange.request();
  const auto session = authorize(context, session_id, bearer_token(request));
  const auto since = util::parse_integer(request.query("since").value_or("")).value_or(0);
  if (operation == "view") {
    require_method(request, "GET");
    respond_with_json(exchange, encode_update(view_since(context, session.id, since)));
  } else if (operation == "commands") {
    require_method(request, "POST");
    auto command = decode_command(exchange.read_body(k_max_command_bytes));
    const auto written = apply_command(context, session, std::move(command));
    respond_with_json(exchange, encode_outcome(written, view_since(context, session.id, since)));
  } else if (operation == "images") {
    require_method(request, "POST");
    const auto bytes = exchange.read_body(image::k_max_bytes);
    respond_with_json(exchange, json::encode(keep_image(context, session.id, bytes)));
  } else if (operation == "image") {
    require_method(request, "GET");
    const auto edge = util::parse_integer(request.query("edge").value_or(""));
    exchange.respond(answer_of(
        "image/jpeg", thumbnail_of(context, session.id, request.query("sha256").value_or(""),
                                   edge.value_or(image::k_max_picture_edge))));
  } else if (operation == "stills") {
    require_method(request, "POST");
    take_still(context, session,
               {request.query("target"), request.query("revision").value_or(""),
                request.query("route").value_or("/"),
                exchange.read_body(service::k_max_still_bytes),
                request.query("update").has_value()});
    respond_with_json(exchange, "{}");
  } else if (operation == "shots") {
    require_method(request, "POST");
    const auto posted = exchange.read_body(service::k_max_still_bytes);
    respond_with_json(exchange, json::encode(keep_shot(context, session, posted)));
  } else if (operation == "still") {
    require_method(request, "GET");
    const auto target_id = request.query("target").value_or("");
    respond_with_json(exchange, still_in_session(context, session.id, target_id));
  } else if (operation == "picture") {
    require_method(request, "GET");
    const auto hash = request.query("hash").value_or("");
    exchange.respond(answer_of("image/jpeg", picture_in_session(context, session.id, hash)));
  } else if (operation.starts_with("speech")) {
    route_speech(context, exchange, session, operation);
  } else if (operation == "check") {
    serve_check(context, exchange, session);
  } else if (operation == "trace") {
    require_method(request, "GET");
    const auto envelope_id = request.query("envelope").value_or("");
    respond_with_json(exchange, encode_trace(trace_of(context, session.id, envelope_id)));
  } else if (operation == "queue-briefing") {
    require_method(request, "GET");
    respond_with_json(exchange, encode_briefing(brief_queue(context, session)));
  } else {
    throw util::not_found("A session has no " + util::quote(operation) + ".");
  }
}

} // namespace vi::http
