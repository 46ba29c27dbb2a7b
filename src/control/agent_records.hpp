#pragma once

// What an agent writes in its lock file, so that a hook or a waiter can tell whether it is that
// agent's.

#include "control/control.hpp"
#include "control/settings.hpp"

namespace vi::control {

struct AgentRecord {
  AgentIdentity agent;
  /// As in `Lineage`.
  std::vector<std::string> ancestors;
  std::int64_t host_pid = 0;
  /// The conversations that have called the agent, if its host names them.
  std::vector<std::string> threads;
};

/// Writes to the lock file, which the agent must hold. A failure is ignored: it costs only the
/// hook's reminders.
void publish_agent_record(const DataDirectory& data, const AgentRecord& record);

/// The record of every living agent that has published one.
std::vector<AgentRecord> read_agent_records(const DataDirectory& data);

} // namespace vi::control
