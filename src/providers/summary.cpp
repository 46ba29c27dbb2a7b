#include "providers/summary.hpp"

#include "providers/settings.hpp"

namespace vi::providers {

fs::path settings_file_in(const control::DataDirectory& data) {
  return data.path() / "speech.json";
}

control::ProviderSummary summarize(const control::DataDirectory& data) {
  const auto settings = read_settings(settings_file_in(data), own_variables());
  const auto words_for = [](const Model& model) {
    return model.title() + " at " + model.endpoint.host();
  };
  control::ProviderSummary summary{settings.problem.value_or("no engine is configured"),
                                   settings.model ? words_for(*settings.model)
                                                  : settings.model_problem.value_or("none"),
                                   settings.voice ? words_for(*settings.voice) : "none"};
  for (const auto& engine : settings.engines) {
    if (engine.endpoint) {
      summary.dictation = engine.name + " at " + engine.endpoint->host();
      break;
    }
  }
  return summary;
}

} // namespace vi::providers
