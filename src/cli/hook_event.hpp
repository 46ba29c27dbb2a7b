#pragma once

#include <optional>
#include <string>

namespace vi::cli {

/// What Claude Code and Codex write to a hook, as far as it matters here.
struct HookEvent {
  std::string name;
  std::optional<std::string> working_directory;
  std::optional<std::string> thread;
  /// Set while a subagent is at work.
  std::optional<std::string> subagent;
  std::string tool;
  /// Whether the agent is only still running because a Stop hook held it back.
  bool was_held_back = false;
};

/// Reads one event of any size in bounded memory, without waiting for the input to close. Fails if
/// the input ends or falls silent first, or is not an event.
HookEvent read_hook_event(int fd);

} // namespace vi::cli
