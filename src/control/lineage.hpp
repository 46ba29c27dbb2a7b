#pragma once

// A host starts both an agent and its hooks, perhaps through shells. A hook finds its agent by the
// ancestor that they share.

#include "util/system/clock.hpp"

#include <string>
#include <vector>

namespace vi::control {

struct Lineage {
  /// This process's ancestors, nearest first, up to the first that is not a shell: its host. Each
  /// is a pid with its start, since pids are reused. Empty where the system does not say.
  std::vector<std::string> ancestors;
  /// The parent's, where the system names no other ancestor.
  std::int64_t host_pid = 0;
  /// 0 if unknown.
  util::Timestamp host_started_at = 0;
};

Lineage own_lineage();

} // namespace vi::control
