#pragma once

#include <chrono>
#include <string>

namespace vi::mcp {

/// What is known of the program that runs the agent.
struct Host {
  /// The name to show the person, such as "Claude Code".
  std::string name;
  /// How long a call may be held, without progress notifications and with them.
  std::chrono::milliseconds silent_hold;
  std::chrono::milliseconds hold_with_progress;
  /// The host cuts a result that is longer than this.
  std::size_t max_text_bytes = std::string::npos;
  bool is_codex = false;
  /// Set for Codex, unless `--no-wake` is given.
  bool is_woken_by_server = false;
};

/// Recognizes a host by the name that it gives in `initialize`, or with each request.
Host recognize_host(const std::string& client_name);

} // namespace vi::mcp
