#pragma once

// A check, from the caller's arguments to the Report. It opens no session and takes over none.

#include "check/model/report.hpp"
#include "check/runner/check_plan.hpp"
#include "check/runner/checker.hpp"
#include "control/check_control.hpp"
#include "control/settings.hpp"
#include "evidence/engine/current_evidence.hpp"
#include "providers/agreements.hpp"
#include "store/tables/sessions.hpp"
#include "store/tables/storage.hpp"

namespace vi::check {

/// What a check in the service works with.
struct CheckParts {
  store::Storage& storage;
  Checker& checker;
  evidence::EvidenceSource& evidence;
  ServiceState service;
  const providers::Parts& providers;
};

using providers::IsAbandoned;

/// Runs a check, reports the artifact's unanswered Annotations, and keeps the look.
Report check_artifact(const CheckParts& parts, control::CheckOrder order, IsAbandoned is_abandoned);

/// Gives the Report as the result of the tool `check_artifact`.
control::ToolAnswer answer_check(const CheckParts& parts, const control::CheckOrder& order,
                                 IsAbandoned is_abandoned);

/// The check for the surface, which takes no pictures, keeps no look and reports no Annotation.
Report check_session(const CheckParts& parts, const store::Session& session,
                     const std::string& route, IsAbandoned is_abandoned);

/// The check for a command with no service, which only reads the store, if there is one.
/// `service_port` is that of a service that is running and cannot be used, or 0.
Report check_alone(Checker& checker, const control::DataDirectory& data, int service_port,
                   const control::CheckOrder& order, IsAbandoned is_abandoned);

} // namespace vi::check
