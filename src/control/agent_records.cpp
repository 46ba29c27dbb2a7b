#include "control/agent_records.hpp"

#include "control/agent_locks.hpp"

#include <fstream>

namespace vi::control {

void describe(json::Object& object, AgentRecord& record) {
  object.field("id", record.agent.id);
  object.field("workingDirectory", record.agent.working_directory);
  object.field("startedAt", record.agent.started_at);
  object.field("contemporaries", record.agent.contemporaries);
  object.field("ancestors", record.ancestors);
  object.defaulted("hostPid", record.host_pid);
  object.field("threads", record.threads);
}

void publish_agent_record(const DataDirectory& data, const AgentRecord& record) {
  // Write in place, since the lock would not pass to a file that replaced this one.
  std::ofstream file(data.agents() / record.agent.id);
  file << json::encode(record);
}

std::vector<AgentRecord> read_agent_records(const DataDirectory& data) {
  constexpr std::uint64_t max_bytes = std::uint64_t{1} << 20U;
  std::vector<AgentRecord> all;
  for (const auto& id : living_agents(data)) {
    try {
      const auto text = util::read_file(data.agents() / id, max_bytes);
      all.push_back(json::decode<AgentRecord>(text, "An agent's file"));
    } catch (const util::Failure&) {
      // The file is being written, or belongs to an older version.
      continue;
    }
  }
  return all;
}

} // namespace vi::control
