#include "providers/vendors.hpp"

#include "util/json.hpp"

#include <fmt/core.h>

namespace vi::providers {
namespace {

constexpr std::chrono::seconds k_token_timeout{12};

/// A vendor's answer to a request for a token. ElevenLabs fills `token`, OpenAI `value` and
/// Gemini `name`.
struct Granted {
  std::optional<std::string> token;
  std::optional<std::string> value;
  std::optional<std::string> name;
};

void describe(json::Object& object, Granted& granted) {
  object.field("token", granted.token);
  object.field("value", granted.value);
  object.field("name", granted.name);
}

net::Request openai_request(const Endpoint& endpoint, std::string_view session) {
  return {
      .target = endpoint.path + "/realtime/client_secrets",
      .headers = {{"Authorization", "Bearer " + endpoint.key},
                  {"Content-Type", "application/json"}},
      .body = fmt::format(
          R"({{"expires_after":{{"anchor":"created_at","seconds":60}},"session":{}}})", session)};
}

net::Request request_for(const Engine& engine, const Endpoint& endpoint) {
  if (engine.id == EngineId::elevenlabs) {
    return {.target = endpoint.path + "/single-use-token/realtime_scribe",
            .headers = {{"xi-api-key", endpoint.key}}};
  }
  return openai_request(endpoint, R"({"type":"transcription"})");
}

net::Request request_for(const Model& voice) {
  const auto& endpoint = voice.endpoint;
  if (voice.provider == Provider::openai) {
    return openai_request(
        endpoint, fmt::format(R"({{"type":"realtime","model":{}}})", json::encode(voice.name)));
  }
  // By default the token must be used within a minute, and its session lasts thirty.
  return {.target = endpoint.path + "/v1alpha/auth_tokens",
          .headers = {{"x-goog-api-key", endpoint.key}, {"Content-Type", "application/json"}},
          .body = R"({"uses":1})"};
}

/// The token in a vendor's answer. Empty if there is none.
std::string token_in(std::string_view answer) {
  try {
    const auto granted = json::decode<Granted>(answer, "The answer");
    return granted.token.value_or(granted.value.value_or(granted.name.value_or("")));
  } catch (const util::Failure&) {
    return "";
  }
}

std::string ask_for_token(const Endpoint& endpoint, net::Request request, std::string_view variable,
                          const IsAbandoned& is_abandoned) {
  const auto answer = post(endpoint, std::move(request), {k_token_timeout, is_abandoned});
  if (answer.status / 100 != 2) {
    throw util::unavailable(meaning_of(answer.status, variable));
  }
  auto token = token_in(answer.body);
  if (token.empty() || token.find(endpoint.key) != std::string::npos) {
    throw util::unavailable("its answer held no short-lived token");
  }
  return token;
}

} // namespace

Token request_token(const Engine& engine, const Endpoint& endpoint,
                    const IsAbandoned& is_abandoned) {
  const auto* path = engine.id == EngineId::elevenlabs ? "/speech-to-text/realtime" : "/realtime";
  const auto socket_url = endpoint.socket_origin() + endpoint.path + path;
  try {
    return {ask_for_token(endpoint, request_for(engine, endpoint), engine.variable, is_abandoned),
            socket_url};
  } catch (const util::Failure& failure) {
    throw failure_of(engine, failure.what());
  }
}

Token request_token(const Model& voice, const IsAbandoned& is_abandoned) {
  const auto& endpoint = voice.endpoint;
  const auto* path =
      voice.provider == Provider::openai
          ? "/realtime"
          : "/ws/"
            "google.ai.generativelanguage.v1alpha.GenerativeService.BidiGenerateContentConstrained";
  try {
    return {ask_for_token(endpoint, request_for(voice), voice.variable, is_abandoned),
            endpoint.socket_origin() + endpoint.path + path};
  } catch (const util::Failure& failure) {
    throw failure_of(voice, failure.what());
  }
}

} // namespace vi::providers
