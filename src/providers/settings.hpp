#pragma once

#include "control/provider_control.hpp"
#include "protocol/tab.hpp"
#include "providers/endpoint.hpp"
#include "providers/keywords.hpp"
#include "util/system/files.hpp"

namespace vi::providers {

struct Engine {
  EngineId id = EngineId::local;
  std::string name;
  /// The environment variable that configures the engine.
  std::string variable;
  std::string model;
  KeywordUse keyword_use = KeywordUse::none;
  /// Nothing unless the engine is configured.
  std::optional<Endpoint> endpoint;
};

using protocol::Provider;

struct Model {
  Provider provider = Provider::local;
  /// Empty for a local server that has only one.
  std::string name;
  Endpoint endpoint;
  /// The environment variable that may hold its key, if there is one.
  std::string variable;

  /// What the person and the agent know the model by.
  std::string title() const {
    return name.empty() ? "The local model" : name;
  }
};

/// Dollars for a million tokens, or for a minute of dictation.
struct Price {
  std::optional<double> input;
  std::optional<double> output;
  std::optional<double> cached;
  std::optional<double> audio_input;
  std::optional<double> audio_output;
  std::optional<double> image_input;
  std::optional<double> minute;
};

struct Settings {
  /// All the engines, with the preferred one first.
  std::vector<Engine> engines;
  std::optional<EngineId> preferred;
  std::optional<std::string> language;
  Keywords keywords;
  /// The model that reads, and the one that hears and speaks.
  std::optional<Model> model;
  std::optional<Model> voice;
  /// Why those two are refused. Dictation works all the same.
  std::optional<std::string> model_problem;
  /// By the model's name.
  std::map<std::string, Price> prices;
  /// Why the settings are refused, with the remedy and without any key. No engine is configured
  /// then.
  std::optional<std::string> problem;
};

/// Reads the settings from `file`, if it exists, and from `variables` for what the file leaves
/// out. The file wins, since it can be changed while the service runs.
Settings read_settings(const fs::path& file, const control::ProviderVariables& variables);

/// The variables of this process that the settings may come from.
control::ProviderVariables own_variables();

/// "NAME at HOST failed: `clause`.", for a configured engine.
util::Failure failure_of(const Engine& engine, std::string_view clause);
util::Failure failure_of(const Model& model, std::string_view clause);

} // namespace vi::providers
