#include "artifact/serving/access.hpp"
#include "delivery/page_tools.hpp"
#include "delivery/trace.hpp"
#include "http/answers.hpp"
#include "http/routes.hpp"
#include "net/websocket.hpp"
#include "providers/models/models.hpp"
#include "review/images.hpp"
#include "review/project_reader.hpp"
#include "review/sending.hpp"
#include "review/shots.hpp"
#include "review/stills.hpp"
#include "util/at_exit.hpp"
#include "util/text.hpp"
#include <algorithm>

namespace vi::http {
namespace {

using protocol::Scope;

constexpr std::uint64_t k_max_json_bytes = std::uint64_t{4} << 20U;
/// Twice the longest segment of dictation.
constexpr std::uint64_t k_max_wav_bytes = std::uint64_t{8} << 20U;
/// Room for a conversation with its pictures.
constexpr std::uint64_t k_max_chat_bytes = std::uint64_t{24} << 20U;

/// A request of a tab, whose credential, scope and method have been checked.
struct Call {
  service::Context& context;
  net::Exchange& exchange;
  const review::Client& client;
  const store::Session& session = client.session;

  std::string query(std::string_view name) const {
    return exchange.request().query(name).value_or("");
  }

  template <class Request>
  Request read(std::string_view what) const {
    return json::decode<Request>(exchange.read_body(k_max_json_bytes), what);
  }

  template <class Answer>
  void write(const Answer& answer) const {
    respond_with_json(exchange, json::encode(answer));
  }

  std::shared_ptr<artifact::Artifact> artifact() const {
    return context.artifacts.of(session.id);
  }

  protocol::Update update() const {
    auto update =
        view_since(context.views, session.id, util::parse_integer(query("since")).value_or(0));
    update.session.device = context.devices.view(session.id);
    return update;
  }

  bool is_still_admitted() const {
    return context.access.admits(session.id, credential_in(exchange.request()));
  }

  std::string shot() const {
    return review::draw_shot(context.chromium, *artifact(),
                             exchange.read_body(evidence::k_max_still_bytes));
  }

  void change_pairing(const std::function<void(device::Pairing&)>& change) const {
    context.devices.link_of(session.id)->change(change);
    respond_with_json(exchange, "{}");
  }

  providers::EngineRequest engine_request() const {
    return {query("engine"), query("origin"), on_hang_up(exchange)};
  }
};

void get_view(const Call& call) {
  call.write(call.update());
}

void get_changes(const Call& call) {
  net::OneWaySocket socket(call.exchange, "visual-intent");
  // A new tab has the files read again, since they may have gone unwatched while there was none.
  const auto catch_up = [&] {
    call.artifact()->watcher().refresh();
    call.context.scheduler.request(call.session.id, {});
  };
  call.context.tabs.serve_tab(call.session, call.exchange.socket(), catch_up,
                              [&] { return socket.send("changed") && call.is_still_admitted(); });
}

void post_command(const Call& call) {
  auto command = call.read<protocol::Command>("The command");
  const bool ends = std::holds_alternative<protocol::End>(command.action);
  const auto written = apply_command(call.context.commands, call.client, std::move(command));
  auto answer =
      answer_of("application/json", json::encode(protocol::Outcome{written, call.update()}));
  if (ends) {
    call.context.devices.unpair(call.session.id);
    answer.headers.emplace_back(
        "Set-Cookie", artifact::cleared_cookie(static_cast<int>(call.session.gateway_port)));
  }
  call.exchange.respond(answer);
}

void post_image(const Call& call) {
  const auto bytes = call.exchange.read_body(image::k_max_bytes);
  call.write(review::keep_image(call.context.storage, call.session.id, bytes));
}

void get_image(const Call& call) {
  const auto edge =
      util::parse_integer(call.query("edge")).value_or(annotation::k_max_picture_edge);
  call.exchange.respond(
      answer_of("image/jpeg", review::thumbnail_of(call.context.storage, call.session.id,
                                                   call.query("sha256"), edge)));
}

void post_still(const Call& call) {
  const auto& request = call.exchange.request();
  const auto answers = call.query("answers");
  const auto ids = util::split(answers, ',');
  const bool is_out_of_sight = call.query("place") == "out-of-sight";
  review::PostedStill still{request.query("target"),
                            call.query("revision"),
                            request.query("route").value_or("/"),
                            call.exchange.read_body(evidence::k_max_still_bytes),
                            is_out_of_sight ? evidence::Witness::out_of_sight
                                            : evidence::Witness::stage,
                            {ids.begin(), ids.end()}};
  take_still(call.context.storage, *call.artifact(), call.context.scheduler, std::move(still));
  respond_with_json(call.exchange, "{}");
}

void get_still(const Call& call) {
  respond_with_json(call.exchange, review::still_in_session(call.context.storage, call.session.id,
                                                            call.query("target")));
}

void post_shot(const Call& call) {
  call.write(review::keep_image(call.context.storage, call.session.id, call.shot()));
}

void post_load(const Call& call) {
  const auto artifact = call.artifact();
  if (call.query("reload") == "true") {
    artifact->note_reload();
  }
  call.write(artifact->current_revision());
}

void get_picture(const Call& call) {
  call.exchange.respond(
      answer_of("image/jpeg", review::picture_in_session(call.context.storage, call.session.id,
                                                         call.query("hash"))));
}

void post_check(const Call& call) {
  const auto asked = call.read<protocol::StageCheckRequest>("The check");
  call.write(
      check_session(call.context.checks, call.session, asked.route, on_hang_up(call.exchange)));
}

void post_source(const Call& call) {
  auto asked = call.read<protocol::SourceRequest>("The target");
  annotation::Subject subject{.targets = {std::move(asked.target)}, .revision = asked.revision};
  call.artifact()->establish_provenance(subject);
  call.write(subject.targets.front());
}

void post_page_call(const Call& call) {
  call.write(take_page_call(call.context.deliveries, call.session.id, call.query("id")));
}

void post_page_answer(const Call& call) {
  answer_page_call(call.context.deliveries, call.session.id,
                   call.read<protocol::PageAnswer>("The answer"));
  respond_with_json(call.exchange, "{}");
}

void get_trace(const Call& call) {
  call.write(delivery::trace_of(call.context.storage, call.session.id, call.query("envelope")));
}

void get_queue_briefing(const Call& call) {
  call.write(protocol::Briefing{review::brief_queue(call.context.storage, call.context.scheduler,
                                                    call.session.id,
                                                    call.exchange.request().query("annotation"))});
}

void get_speech(const Call& call) {
  call.write(speech_setup(call.context.providers, call.session));
}

void decide_on_origin(const Call& call, store::Cover cover) {
  const auto [origin, agreed] = call.read<protocol::SpeechAgreement>("The agreement");
  if (agreed) {
    agree_to(call.context.providers, origin, cover);
  } else {
    withdraw_from(call.context.providers, origin);
  }
}

void post_speech_agreement(const Call& call) {
  decide_on_origin(call, store::Cover::voice);
  get_speech(call);
}

void post_speech_keywords(const Call& call) {
  const auto given = call.read<protocol::KeywordList>("The keywords");
  set_keywords(call.context.providers, call.session, given.keywords);
  get_speech(call);
}

void post_speech_ticket(const Call& call) {
  // With the body read, the socket becomes readable only if the tab hangs up.
  call.exchange.read_body(k_max_json_bytes);
  call.write(issue_ticket(call.context.providers, call.session, call.engine_request()));
}

void post_speech_transcript(const Call& call) {
  const auto wav = call.exchange.read_body(k_max_wav_bytes);
  call.write(transcribe_wav(call.context.providers, call.session, call.engine_request(), wav));
}

void get_models(const Call& call) {
  call.write(model_setup(call.context.providers));
}

void post_model_agreement(const Call& call) {
  decide_on_origin(call, store::Cover::everything);
  get_models(call);
}

providers::ModelRequest model_request(const Call& call) {
  const auto purpose =
      call.query("purpose") == "lint" ? protocol::Purpose::lint : protocol::Purpose::oracle;
  return {call.session.id, purpose, call.query("origin"), on_hang_up(call.exchange)};
}

void post_chat(const Call& call) {
  const auto chat =
      json::decode<protocol::Chat>(call.exchange.read_body(k_max_chat_bytes), "The chat");
  call.write(reply_to(call.context.providers, model_request(call), chat));
}

void post_voice_ticket(const Call& call) {
  call.exchange.read_body(k_max_json_bytes);
  call.write(issue_voice_ticket(call.context.providers, model_request(call)));
}

void post_model_use(const Call& call) {
  auto use = call.read<protocol::ModelUse>("The use");
  // A tab knows a speech engine by its title, and a price goes by the model's name.
  for (const auto& engine : call.context.providers.settings().engines) {
    use.model = use.purpose == protocol::Purpose::dictation && use.model == engine.name
                    ? engine.model
                    : use.model;
  }
  record_use(call.context.providers, call.session.id, std::move(use));
  respond_with_json(call.exchange, "{}");
}

void get_project_file(const Call& call) {
  call.write(
      review::ProjectReader(call.session, call.context.data.path()).read(call.query("path")));
}

void get_project_search(const Call& call) {
  call.write(
      review::ProjectReader(call.session, call.context.data.path()).search(call.query("text")));
}

void get_device_addresses(const Call& call) {
  std::vector<protocol::DeviceAddress> addresses;
  for (const auto& [address, interface] : net::private_addresses()) {
    addresses.push_back({address, interface});
  }
  call.write(addresses);
}

void post_device_offer(const Call& call) {
  call.context.devices.offer(call.session.id, call.query("address"), route_device);
  respond_with_json(call.exchange, "{}");
}

void post_device_confirmation(const Call& call) {
  call.change_pairing([&](auto& pairing) { pairing.confirm(call.query("number")); });
}

void post_device_end(const Call& call) {
  call.context.devices.unpair(call.session.id);
  respond_with_json(call.exchange, "{}");
}

void post_device_state(const Call& call) {
  auto state = call.read<protocol::DesktopState>("The state");
  call.change_pairing([&](auto& pairing) { pairing.show_state(std::move(state)); });
}

void post_device_picture(const Call& call) {
  auto jpeg = call.shot();
  call.change_pairing(
      [&](auto& pairing) { pairing.show_picture(call.query("id"), std::move(jpeg)); });
}

void get_device_acts(const Call& call) {
  using device::Pairing;
  const auto link = call.context.devices.link_of(call.session.id);
  net::OneWaySocket socket(call.exchange, "visual-intent");
  std::int64_t turn = 0;
  link->change([&](Pairing& pairing) { turn = pairing.desktop_arrived(); });
  const util::AtExit leave([&] {
    link->change([&](Pairing& pairing) { pairing.desktop_left(turn, device::Clock::now()); });
  });
  link->follow(call.exchange.socket(), [&] {
    return call.is_still_admitted() &&
           link->read([](Pairing& pairing) { return pairing.has_desktop(); }) &&
           std::ranges::all_of(
               link->read([&](Pairing& pairing) { return pairing.take_acts(turn); }),
               [&](const auto& act) { return socket.send(json::encode(act)); });
  });
}

struct Route {
  std::string_view name;
  std::string_view method;
  Scope scope;
  void (*serve)(const Call& call);
};

constexpr std::array k_routes{
    Route{"view", "GET", Scope::read, get_view},
    Route{"bell", "GET", Scope::read, get_changes},
    Route{"image", "GET", Scope::read, get_image},
    Route{"still", "GET", Scope::read, get_still},
    Route{"picture", "GET", Scope::read, get_picture},
    Route{"trace", "GET", Scope::read, get_trace},
    Route{"queue-briefing", "GET", Scope::read, get_queue_briefing},
    Route{"speech", "GET", Scope::read, get_speech},
    // Commands need `read`, since their answer is a view, and also the scope that the schema gives.
    Route{"commands", "POST", Scope::read, post_command},
    Route{"images", "POST", Scope::draw, post_image},
    Route{"stills", "POST", Scope::draw, post_still},
    Route{"shots", "POST", Scope::draw, post_shot},
    Route{"load", "POST", Scope::draw, post_load},
    Route{"source", "POST", Scope::write, post_source},
    Route{"check", "POST", Scope::write, post_check},
    Route{"speech-keywords", "POST", Scope::write, post_speech_keywords},
    Route{"speech-ticket", "POST", Scope::write, post_speech_ticket},
    Route{"speech-transcript", "POST", Scope::write, post_speech_transcript},
    Route{"models", "GET", Scope::write, get_models},
    Route{"chat", "POST", Scope::write, post_chat},
    Route{"voice-ticket", "POST", Scope::write, post_voice_ticket},
    Route{"model-use", "POST", Scope::write, post_model_use},
    Route{"project-file", "GET", Scope::decide, get_project_file},
    Route{"project-search", "GET", Scope::decide, get_project_search},
    Route{"model-agreement", "POST", Scope::decide, post_model_agreement},
    Route{"page-call", "POST", Scope::decide, post_page_call},
    Route{"page-answer", "POST", Scope::decide, post_page_answer},
    Route{"speech-agreement", "POST", Scope::decide, post_speech_agreement},
    Route{"device-addresses", "GET", Scope::decide, get_device_addresses},
    Route{"device-acts", "GET", Scope::decide, get_device_acts},
    Route{"device-offer", "POST", Scope::decide, post_device_offer},
    Route{"device-confirmation", "POST", Scope::decide, post_device_confirmation},
    Route{"device-end", "POST", Scope::decide, post_device_end},
    Route{"device-state", "POST", Scope::decide, post_device_state},
    Route{"device-picture", "POST", Scope::decide, post_device_picture},
};

} // namespace

void route_review(service::Context& context, net::Exchange& exchange, std::string_view session_id,
                  std::string_view operation) {
  const auto& request = exchange.request();
  // A tab asks for the proof before it shows its credential.
  if (operation == "proof") {
    const auto proof = context.access.proof_for_tab(session_id, net::local_port(exchange.socket()),
                                                    request.query("challenge").value_or(""));
    exchange.respond(answer_of("text/plain", proof));
    return;
  }
  const auto* route = std::ranges::find(k_routes, operation, &Route::name);
  if (route == k_routes.end()) {
    throw util::not_found("A session has no " + util::quote(operation) + ".");
  }
  const auto client = context.access.authorize(session_id, credential_in(request), route->scope);
  require_method(request, route->method);
  route->serve({context, exchange, client});
}

} // namespace vi::http
