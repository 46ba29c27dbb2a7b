// All that a device's listener serves. Nothing here can reach the store, a gateway or a file.

#include "http/answers.hpp"
#include "http/assets.hpp"
#include "http/refusal.hpp"
#include "http/routes.hpp"
#include "markup/characters.hpp"
#include "net/websocket.hpp"
#include "util/at_exit.hpp"

namespace vi::http {
namespace {

using device::Link;
using device::Pairing;

constexpr std::uint64_t k_max_act_bytes = std::uint64_t{256} << 10U;
constexpr std::string_view k_assets = "/assets/";
/// An update that is unchanged is still sent this often, so that the device can trust silence.
constexpr std::chrono::seconds k_longest_silence{2};

void require_own_origin(const net::Request& request, const std::string& origin) {
  const auto caller = request.header("Origin");
  if ("http://" + std::string(request.header("Host")) != origin ||
      (!caller.empty() && caller != origin)) {
    throw util::forbidden("Only the device's own page, at " + origin + ", may call here.");
  }
}

void send_updates(Link& link, net::Exchange& exchange) {
  net::OneWaySocket socket(exchange, "visual-intent");
  link.change([](Pairing& pairing) { pairing.count_connection(1); });
  const util::AtExit leave(
      [&] { link.change([](Pairing& pairing) { pairing.count_connection(-1); }); });
  std::string last;
  device::Clock::time_point sent_at;
  link.follow(exchange.socket(), [&] {
    auto update = json::encode(link.read(std::mem_fn(&Pairing::update)));
    if (update == last && device::Clock::now() - sent_at < k_longest_silence) {
      return true;
    }
    last = std::move(update);
    sent_at = device::Clock::now();
    return socket.send(last);
  });
}

void serve_paired(Link& link, net::Exchange& exchange) {
  const auto& request = exchange.request();
  const auto path = request.path();
  link.read([&](const Pairing& pairing) { pairing.require_credential(credential_in(request)); });
  require_method(request, path == "/act" ? "POST" : "GET");
  if (path == "/update") {
    respond_with_json(exchange, json::encode(link.read(std::mem_fn(&Pairing::update))));
  } else if (path == "/updates") {
    send_updates(link, exchange);
  } else if (path == "/picture") {
    const auto [id, jpeg] = link.read([](const Pairing& pairing) {
      return std::pair(pairing.update().picture_id, pairing.picture());
    });
    if (id != request.query("id")) {
      throw util::gone("There is a later picture.");
    }
    exchange.respond(answer_of("image/jpeg", jpeg));
  } else {
    auto act = json::decode<protocol::DeviceAct>(exchange.read_body(k_max_act_bytes), "The act");
    link.change([&](Pairing& pairing) { pairing.add_act(std::move(act)); });
    respond_with_json(exchange, "{}");
  }
}

void answer_device(Link& link, net::Exchange& exchange) {
  const auto& request = exchange.request();
  require_own_origin(request, link.read(std::mem_fn(&Pairing::view)).origin);
  const auto path = request.path();
  if (path == "/") {
    serve_device_page(exchange);
  } else if (markup::is_one_of(path,
                               {"/assets/device.js", "/assets/device.css", "/assets/favicon.svg",
                                "/assets/inter-latin-wght-normal.woff2"})) {
    serve_asset(exchange, path.substr(k_assets.size()));
  } else if (path == "/pair") {
    require_method(request, "POST");
    std::string credential;
    link.change([&](Pairing& pairing) {
      credential = pairing.use_code(bearer_token(request), net::peer_address(exchange.socket()));
    });
    respond_with_json(exchange, json::encode(credential));
  } else if (markup::is_one_of(path, {"/update", "/updates", "/picture", "/act"})) {
    serve_paired(link, exchange);
  } else {
    throw util::not_found("This address serves only a paired device.");
  }
}

} // namespace

void route_device(Link& link, net::Exchange& exchange) {
  try {
    answer_device(link, exchange);
  } catch (const util::Failure& failure) {
    refuse(exchange, failure);
  }
}

} // namespace vi::http
