#include "providers/dictation.hpp"

#include "providers/local_server.hpp"
#include "providers/vendors.hpp"
#include "store/tables/speech.hpp"
#include "util/json.hpp"
#include "util/text.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace vi::providers {
namespace {

Keywords keywords_of(const Parts& parts, const store::Session& session, const Settings& settings) {
  auto transaction = parts.store.begin();
  return store::find_keywords(transaction, session.project).value_or(settings.keywords);
}

protocol::Engine view_of(const Parts& parts, const Engine& engine) {
  protocol::Engine view{engine.id, engine.name, engine.variable,
                        engine.keyword_use != KeywordUse::none};
  if (const auto& endpoint = engine.endpoint) {
    view.destination = destination_of(parts, *endpoint, store::Cover::voice);
  }
  return view;
}

/// An engine that may be contacted, and what goes along with the audio.
struct AgreedEngine {
  Engine engine;
  Endpoint endpoint;
  std::optional<std::string> language;
  Keywords keywords;
};

AgreedEngine agreed_engine_for(const Parts& parts, const store::Session& session,
                               const EngineRequest& order) {
  const auto settings = parts.settings();
  if (settings.problem) {
    throw util::invalid(*settings.problem);
  }
  const auto found = std::ranges::find_if(
      settings.engines, [&](const auto& each) { return json::name_of(each.id) == order.engine; });
  if (found == settings.engines.end()) {
    throw util::invalid(fmt::format("There is no engine {}.", util::quote(order.engine)));
  }
  const auto& endpoint = found->endpoint;
  if (!endpoint) {
    throw util::conflict(fmt::format("{} is not configured.", found->name));
  }
  if (endpoint->origin.text != order.origin) {
    throw util::conflict(
        fmt::format("{} is now at {}, so nothing was sent.", found->name, endpoint->host()));
  }
  if (!destination_of(parts, *endpoint, store::Cover::voice).agreed) {
    throw util::forbidden(
        fmt::format("You have not agreed to send audio to {}.", endpoint->host()));
  }
  return {*found, *endpoint, settings.language,
          keywords_for(found->keyword_use, keywords_of(parts, session, settings))};
}

} // namespace

protocol::SpeechSetup speech_setup(const Parts& parts, const store::Session& session) {
  const auto settings = parts.settings();
  protocol::SpeechSetup setup{.preferred = settings.preferred,
                              .keywords = keywords_of(parts, session, settings),
                              .settings_file = parts.settings_file,
                              .problem = settings.problem};
  for (const auto& engine : settings.engines) {
    setup.engines.push_back(view_of(parts, engine));
  }
  return setup;
}

void set_keywords(const Parts& parts, const store::Session& session, const Keywords& words) {
  const auto tidy = tidy_keywords(words);
  auto transaction = parts.store.begin();
  store::save_keywords(transaction, session.project, tidy);
  transaction.commit();
}

protocol::SpeechTicket issue_ticket(const Parts& parts, const store::Session& session,
                                    const EngineRequest& order) {
  const auto agreed = agreed_engine_for(parts, session, order);
  const auto& engine = agreed.engine;
  if (engine.id == EngineId::local) {
    throw util::invalid("The local server takes no token.");
  }
  const auto token = request_token(engine, agreed.endpoint, order.is_abandoned);
  return {token.value,     token.socket_url, engine.model,
          agreed.language, agreed.keywords,  engine.keyword_use};
}

Transcript transcribe_wav(const Parts& parts, const store::Session& session,
                          const EngineRequest& order, std::string_view wav) {
  const auto agreed = agreed_engine_for(parts, session, order);
  if (agreed.engine.id != EngineId::local) {
    throw util::invalid("Only the local server takes a file.");
  }
  constexpr std::size_t head_bytes = 44;
  if (wav.size() < head_bytes || !wav.starts_with("RIFF") || wav.substr(8, 4) != "WAVE") {
    throw util::invalid("The audio must be a WAV file.");
  }
  return transcribe(agreed.engine, agreed.endpoint,
                    {wav, agreed.language, agreed.keywords, order.is_abandoned});
}

} // namespace vi::providers
