#pragma once

#include "control/control.hpp"
#include "control/settings.hpp"

#include "mcp/call_context.hpp"
#include "mcp/conversation.hpp"
#include <mutex>

namespace vi::mcp {

struct OpenArguments;

/// The tools of this process. Safe to use from any thread.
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

  /// The agent that makes the call.
  Conversation& conversation_of(const CallContext& context);

private:
  std::optional<control::ToolAnswer> open(const OpenArguments& arguments,
                                          const CallContext& context);
  std::optional<control::ToolAnswer> check_in(control::CheckInRequest request,
                                              const CallContext& context);
  bool is_worth_launching(const control::Opened& opened);
  control::AgentIdentity identify(const CallContext& context, std::optional<std::string> label);

  const control::DataDirectory m_data;
  std::mutex m_mutex;
  /// By Codex's thread. Any other host has only the one with no name, which starts with the
  /// process.
  std::map<std::string, Conversation> m_conversations;
  /// For each session that this agent opened a browser on, its `last_tab` at that time.
  std::map<std::string, std::string> m_launches;
};

} // namespace vi::mcp
