#pragma once

#include "control/control.hpp"
#include "control/settings.hpp"

#include "mcp/call_context.hpp"
#include "mcp/codex_waker.hpp"
#include <mutex>
#include <set>

namespace vi::mcp {

struct OpenArguments;

/// This process as the service sees it, and its tools. Safe to use from any thread.
class Agent {
public:
  /// Starts nothing and writes nothing.
  Agent();

  /// The result of `tools/list`.
  static json::Raw tool_list();
  static std::string_view instructions();
  static bool has_tool(std::string_view name);

  /// Runs a tool. Returns nothing if the call was abandoned. Throws a Failure for the model to
  /// read.
  std::optional<control::ToolAnswer> call(std::string_view tool, const json::Raw& arguments,
                                          const CallContext& context);

  /// Records what the answer gives as received. Call it when the answer is being written out.
  void note_given(const control::ToolAnswer& answer);

private:
  std::optional<control::ToolAnswer> open(const OpenArguments& arguments,
                                          const CallContext& context);
  std::optional<control::ToolAnswer> check_in(control::CheckInRequest request,
                                              const CallContext& context);
  bool is_worth_launching(const control::Opened& opened);
  control::AgentIdentity identify(const CallContext& context, std::optional<std::string> label);

  const control::DataDirectory m_data;
  control::AgentIdentity m_identity;
  std::mutex m_mutex;
  std::optional<util::FileLock> m_lock;
  std::set<std::string> m_threads;
  std::set<std::string> m_received;
  std::optional<CodexWaker> m_waker;
  /// For each session that this agent opened a browser on, its `last_tab` at that time.
  std::map<std::string, std::string> m_launches;
};

} // namespace vi::mcp
