#pragma once

// The part of the private API about speech engines and models. control.hpp has its rules.

#include "control/control.hpp"

namespace vi::control {

/// The environment variables that settings may come from, by name.
using ProviderVariables = std::map<std::string, std::string>;

/// What is set up, in words. Never a key.
struct ProviderSummary {
  std::string dictation;
  std::string model;
  std::string voice;
};

struct ProvidersRequest : Nothing {
  static constexpr std::string_view k_route = "/control/providers";
  using Answer = ProviderSummary;
};

struct AgreementRequest {
  static constexpr std::string_view k_route = "/control/agreement";
  using Answer = Nothing;

  std::string origin;
  bool agreed = false;
};

/// One thing that was tried with the person's own settings.
struct TrialStep {
  std::string name;
  bool has_passed = false;
  std::string remark;
};

struct TrialRequest : Nothing {
  static constexpr std::string_view k_route = "/control/trial";
  using Answer = std::vector<TrialStep>;
};

inline void describe(json::Object& object, ProviderSummary& summary) {
  object.field("dictation", summary.dictation);
  object.field("model", summary.model);
  object.field("voice", summary.voice);
}

inline void describe(json::Object& object, AgreementRequest& request) {
  object.field("origin", request.origin);
  object.field("agreed", request.agreed);
}

inline void describe(json::Object& object, TrialStep& step) {
  object.field("name", step.name);
  object.field("hasPassed", step.has_passed);
  object.field("remark", step.remark);
}

} // namespace vi::control
