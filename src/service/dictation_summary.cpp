#include "service/dictation_summary.hpp"

#include "speech/settings.hpp"

namespace vi::service {

fs::path speech_settings_file(const client::DataDirectory& data) {
  return data.path() / "speech.json";
}

std::string summarize_dictation(const client::DataDirectory& data) {
  const auto settings = speech::read_settings(speech_settings_file(data));
  for (const auto& engine : settings.engines) {
    if (engine.endpoint) {
      return engine.name + " at " + engine.endpoint->host();
    }
  }
  return settings.problem.value_or("no engine is configured");
}

} // namespace vi::service
