#pragma once

#include "check/model/request.hpp"

#include "markup/origins.hpp"
#include "store/tables/sessions.hpp"
#include <chrono>
#include <functional>

namespace vi::check {

/// One check, with its artifact found.
struct CheckJob {
  Request request;
  /// The artifact, which need not have been opened. Source paths are relative to its project.
  store::Session session;
  /// Empty for the artifact's own.
  std::string route;
  /// The only remote origins that a saved page may contact.
  markup::OriginUses allowed_origins;
  /// The id for `Checker::progress_of`. It may be empty.
  std::string id;
  /// Whether each finding is to have its `identity`.
  bool identifies = false;
  /// How many pictures to take for a model, whatever the request's `max_images`.
  std::int64_t plain_pictures = 0;
  /// When a sweep stops, and gives what it has found.
  std::chrono::steady_clock::time_point sweep_deadline;
  /// Asked between steps. True makes the check fail at once.
  std::function<bool()> is_abandoned = [] {
    return false;
  };
};

} // namespace vi::check
