#pragma once

#include "store/database/sqlite.hpp"
#include "util/system/clock.hpp"

#include "protocol/shared.hpp"
#include <array>

namespace vi::store {

/// One `mcp` process.
struct Agent {
  std::string id;
  /// Such as "Claude Code".
  std::string host_name;
  fs::path project;
  util::Timestamp first_seen_at = 0;
};

struct Contact {
  std::string agent_id;
  /// The `agentId` that the call gave.
  std::optional<std::string> agent_label;
  ContactKind kind = ContactKind::check_in;
  std::optional<std::string> session_id;
  std::optional<std::string> envelope_id;
};

/// Does nothing if the agent is known.
void add_agent(Transaction& transaction, const Agent& agent);
std::optional<Agent> find_agent(Transaction& transaction, std::string_view id);
/// The agents that came last, the latest first.
std::vector<Agent> latest_agents(Transaction& transaction, std::int64_t count);

void add_contact(Transaction& transaction, const Contact& contact);
/// The id of the agent that made the latest contact about a session.
std::optional<std::string> last_agent_of(Transaction& transaction, std::string_view session_id);
std::optional<util::Timestamp> last_contact(Transaction& transaction, std::string_view session_id,
                                            std::string_view agent_id);

} // namespace vi::store
