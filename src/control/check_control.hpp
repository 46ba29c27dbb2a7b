#pragma once

// The part of the private API that runs checks. control.hpp has its rules.

#include "check/model/arguments.hpp"
#include "control/provider_control.hpp"

#include <chrono>

namespace vi::check {
struct Report;
}

namespace vi::control {

/// How much longer than other calls a check may take to be answered.
constexpr std::chrono::seconds k_check_extra_wait{60};

/// How long `visual-intent check --judge` waits for its model, which may be on a slow machine.
constexpr std::chrono::minutes k_time_to_judge{10};

struct CheckOrder {
  /// The arguments, with absolute paths.
  check::Arguments arguments;
  std::string working_directory;
  /// Remote origins to allow for this check alone. Only `visual-intent check` sets them, never the
  /// MCP tool.
  std::vector<std::string> allow_origins;
  /// The folder for the check's pictures, if not the data directory.
  std::optional<std::string> screenshots;
  /// The id by which `CheckProgressRequest` names the check.
  std::string id;
  /// How long the caller can wait for the answer, if it has a timeout of its own.
  std::optional<std::int64_t> timeout_ms;
  /// Only `visual-intent check --judge` sets these: its own variables, which the service's may not
  /// match, and the origins that the person has agreed to for this check alone.
  std::optional<ProviderVariables> variables;
  std::vector<std::string> agreed_origins;
};

struct CheckRequest : CheckOrder {
  static constexpr std::string_view k_route = "/control/check";
  using Answer = check::Report;
};

struct CheckToolRequest : CheckOrder {
  static constexpr std::string_view k_route = "/control/check-artifact";
  using Answer = ToolAnswer;
};

struct CheckProgressRequest {
  static constexpr std::string_view k_route = "/control/check-progress";
  /// Empty if the check has reported no progress.
  using Answer = std::string;

  std::string id;
};

inline void describe(json::Object& object, CheckOrder& order) {
  object.field("arguments", order.arguments);
  object.field("workingDirectory", order.working_directory);
  object.defaulted("allowOrigins", order.allow_origins);
  object.field("screenshots", order.screenshots);
  object.defaulted("id", order.id);
  object.field("timeoutMs", order.timeout_ms);
  object.field("variables", order.variables);
  object.defaulted("agreedOrigins", order.agreed_origins);
}

inline void describe(json::Object& object, CheckProgressRequest& request) {
  object.field("id", request.id);
}

} // namespace vi::control
