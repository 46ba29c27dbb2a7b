#pragma once

#include <optional>
#include <string>

namespace vi::cli {

struct WaitFlags {
  std::optional<double> timeout_seconds;
  /// `claude` or `plugin`: the waiter is a harness's, and wakes that harness's own agent.
  std::optional<std::string> harness;
  bool json = false;
};

/// Prints the wake's sentence and returns true once there is news. Returns false when the time is
/// up, or when a harness's waiter is not wanted.
bool wait(const WaitFlags& flags);

} // namespace vi::cli
