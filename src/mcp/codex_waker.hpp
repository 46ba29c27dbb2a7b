#pragma once

#include "control/settings.hpp"
#include "util/system/descriptor.hpp"
#include <thread>

namespace vi::mcp {

/// Waits for an agent's news on a thread of its own, and has `codex queue` start a turn. Codex has
/// no hook that outlasts a turn, so the server is its waiter.
class CodexWaker {
public:
  CodexWaker(const control::DataDirectory& data, std::string agent_id, std::string conversation);
  CodexWaker(const CodexWaker&) = delete;
  CodexWaker& operator=(const CodexWaker&) = delete;
  ~CodexWaker();

  /// Whether it has given up, as it does when Codex refuses a wake.
  bool has_ended() const {
    return m_stop.wait({});
  }

private:
  void wake_on_news(const control::DataDirectory& data, const std::string& agent_id,
                    const std::string& conversation) const;

  util::Wakeup m_stop;
  std::thread m_thread;
};

} // namespace vi::mcp
