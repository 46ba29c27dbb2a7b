#pragma once

#include "control/control.hpp"
#include "mcp/call_context.hpp"
#include "mcp/codex_waker.hpp"
#include <mutex>
#include <set>

namespace vi::mcp {

/// One agent, as the service sees it. Codex serves several threads from one process, and each is an
/// agent of its own. Safe to use from any thread.
class Conversation {
public:
  /// Starts nothing and writes nothing.
  explicit Conversation(const control::DataDirectory& data);

  /// Announces the agent if need be, and gives its identity for a call.
  control::AgentIdentity identify(const CallContext& context, const std::string& working_directory,
                                  std::optional<std::string> label);

  /// Records what the answer gives as received. Call it when the answer is being written out.
  void note_given(const control::ToolAnswer& answer);
  std::vector<std::string> received();

private:
  const control::DataDirectory& m_data;
  control::AgentIdentity m_identity;
  std::mutex m_mutex;
  std::optional<util::FileLock> m_lock;
  std::set<std::string> m_threads;
  std::set<std::string> m_received;
  std::optional<CodexWaker> m_waker;
};

} // namespace vi::mcp
