#include "service/trial.hpp"

#include "browser/reading/probe.hpp"
#include "browser/reading/screenshot.hpp"
#include "check/model/opinions.hpp"
#include "providers/local_server.hpp"
#include "providers/models/chat.hpp"
#include "providers/models/models.hpp"
#include "providers/vendors.hpp"
#include "util/text.hpp"

#include <fmt/core.h>

namespace vi::service {
namespace {

using namespace providers;
using namespace std::string_literals;

constexpr std::chrono::seconds k_timeout{120};

/// A second of silence at 16 kHz.
std::string silent_wav() {
  constexpr std::size_t bytes = 32000;
  return "RIFF\x24\x7d\0\0WAVEfmt \x10\0\0\0\x01\0\x01\0\x80\x3e\0\0\0\x7d\0\0\x02\0\x10\0data\0\x7d\0\0"s +
         std::string(bytes, '\0');
}

std::string try_tool(const Model& model, const IsAbandoned& is_abandoned) {
  protocol::Chat chat{
      .instructions = "Use the tool that you are asked to use, then answer in a few words.",
      .tools =
          {{"read_file", "Reads a file.",
            R"({"type":"object","properties":{"path":{"type":"string"}},"required":["path"]})"}},
      .messages = {{.text = "Read colour.txt, and say which colour it names."}}};
  const auto first = ask(model, chat, {k_timeout, is_abandoned});
  if (first.calls.empty()) {
    throw failure_of(model, "it answered without calling the tool, so it will read no file");
  }
  auto& results = chat.messages.emplace_back(protocol::ChatMessage{.said = first.said}).results;
  for (const auto& call : first.calls) {
    results.push_back({call, "Teal."});
  }
  const auto answer = ask(model, chat, {k_timeout, is_abandoned}).text;
  if (util::trim(answer).empty()) {
    throw failure_of(model, "it said nothing after its tool's result");
  }
  return "It called a tool, and answered " + util::quote(util::trim(answer));
}

std::string try_picture(const Model& model, browser::Chromium& chromium,
                        const IsAbandoned& is_abandoned) {
  constexpr std::int64_t side = 256;
  const auto tab = chromium.open({.width = side, .height = side});
  tab->evaluate("document.documentElement.style.background = 'red'");
  const std::vector claims{"The page is red."s};
  const std::vector<check::Picture> pictures{
      {"a page", browser::take_picture(*tab, {.clip = {0, 0, side, side}})}};
  const auto reply = ask(model, check::chat_on_claims(claims, pictures), {k_timeout, is_abandoned});
  try {
    const auto opinion = check::opinions_in(reply, claims, model.title()).front();
    if (opinion.status != check::Standing::satisfied) {
      throw util::unavailable("it did not find a red page red, saying " +
                              util::quote(opinion.evidence));
    }
    return "It found a red page red, saying " + util::quote(opinion.evidence);
  } catch (const util::Failure& failure) {
    throw failure_of(model, failure.what());
  }
}

/// The session is held by the tab's own code, so it is tried in a browser.
std::string try_voice(const Parts& parts, const Model& voice, browser::Chromium& chromium,
                      const IsAbandoned& is_abandoned) {
  const auto ticket = issue_voice_ticket(
      parts, {.origin = voice.endpoint.origin.text, .is_abandoned = is_abandoned});
  const auto tab = chromium.open({.own_origin = voice.endpoint.origin.text});
  const auto outcome = json::decode<control::TrialStep>(
      tab->evaluate(fmt::format("{};tryVoice({},{})", browser::script_of(browser::Probe::voice),
                                json::encode(model_setup(parts).voice.value()),
                                json::encode(ticket))),
      "The trial");
  const auto remark = safe_to_show(voice.endpoint, outcome.remark);
  if (!outcome.has_passed) {
    throw util::unavailable(remark);
  }
  return "It spoke, saying " + util::quote(remark);
}

std::string try_engine(const Engine& engine, const Endpoint& endpoint,
                       const IsAbandoned& is_abandoned) {
  if (engine.id != EngineId::local) {
    request_token(engine, endpoint, is_abandoned);
    return "It took the key. No audio was sent.";
  }
  const auto wav = silent_wav();
  transcribe(engine, endpoint, {.wav = wav, .is_abandoned = is_abandoned});
  return "It transcribed a second of silence.";
}

} // namespace

std::vector<control::TrialStep> try_providers(const Parts& parts, browser::Chromium& chromium,
                                              const IsAbandoned& is_abandoned) {
  const auto settings = parts.settings();
  std::vector<control::TrialStep> steps;
  const auto attempt = [&](std::string name, const Endpoint& endpoint, store::Cover needed,
                           const std::function<std::string()>& work) {
    auto& step = steps.emplace_back(control::TrialStep{std::move(name)});
    try {
      step.has_passed = destination_of(parts, endpoint, needed).agreed;
      step.remark = step.has_passed
                        ? work()
                        : "Nothing was sent. Agree first: visual-intent models --agree " +
                              endpoint.origin.text;
    } catch (const util::Failure& failure) {
      step = {step.name, false, failure.what()};
    }
  };
  if (const auto& model = settings.model) {
    attempt(model->title() + ", for the linter and the oracle", model->endpoint,
            store::Cover::everything, [&] { return try_tool(*model, is_abandoned); });
    attempt(model->title() + ", for the judge", model->endpoint, store::Cover::everything,
            [&] { return try_picture(*model, chromium, is_abandoned); });
  }
  if (const auto& voice = settings.voice) {
    attempt(voice->title() + ", as a voice", voice->endpoint, store::Cover::everything,
            [&] { return try_voice(parts, *voice, chromium, is_abandoned); });
  }
  // A key in the environment sets an engine up, though the person may never have meant to dictate.
  for (const auto& engine : settings.engines) {
    if (const auto& endpoint = engine.endpoint;
        endpoint && destination_of(parts, *endpoint, store::Cover::voice).agreed) {
      attempt(engine.name + ", for dictation", *endpoint, store::Cover::voice,
              [&] { return try_engine(engine, *endpoint, is_abandoned); });
    }
  }
  if (settings.model_problem || steps.empty()) {
    steps.push_back({"The settings", false,
                     settings.model_problem.value_or(
                         k_no_model + " After setting a variable, run `visual-intent stop`."s)});
  }
  return steps;
}

} // namespace vi::service
