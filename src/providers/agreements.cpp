#include "providers/agreements.hpp"

#include "util/lists.hpp"
#include "util/text.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace vi::providers {

using store::Cover;

protocol::Destination destination_of(const Parts& parts, const Endpoint& endpoint, Cover needed) {
  auto transaction = parts.store.begin();
  return {endpoint.origin.text, endpoint.host(), endpoint.origin.is_loopback(),
          store::has_agreement(transaction, endpoint.origin.text, needed)};
}

void agree_to(const Parts& parts, const std::string& origin, Cover cover) {
  const auto settings = parts.settings();
  const auto has_engine = std::ranges::any_of(settings.engines, [&](const Engine& engine) {
    return engine.endpoint && engine.endpoint->origin.text == origin;
  });
  const auto is_there = [&](const std::optional<Model>& model) {
    return model && model->endpoint.origin.text == origin;
  };
  const bool has_model =
      cover == Cover::everything && (is_there(settings.model) || is_there(settings.voice));
  if (!has_engine && !has_model) {
    throw util::conflict(fmt::format("No engine{} is configured at {}.",
                                     cover == Cover::voice ? "" : " or model",
                                     util::quote(origin)));
  }
  auto transaction = parts.store.begin();
  store::add_agreement(transaction, origin, has_model ? Cover::everything : Cover::voice);
  transaction.commit();
}

void withdraw_from(const Parts& parts, const std::string& origin) {
  auto transaction = parts.store.begin();
  store::remove_agreement(transaction, origin);
  transaction.commit();
}

std::vector<std::string> socket_origins(const Parts& parts) {
  const auto settings = parts.settings();
  std::vector<std::string> origins;
  const auto add_if_agreed = [&](const Endpoint& endpoint, Cover needed) {
    if (destination_of(parts, endpoint, needed).agreed) {
      util::add_once(origins, endpoint.socket_origin());
    }
  };
  for (const auto& engine : settings.engines) {
    if (engine.id != EngineId::local && engine.endpoint) {
      add_if_agreed(*engine.endpoint, Cover::voice);
    }
  }
  if (settings.voice) {
    add_if_agreed(settings.voice->endpoint, Cover::everything);
  }
  return origins;
}

} // namespace vi::providers
