#include "store/tables/agents.hpp"

#include "util/json.hpp"

namespace vi::store {

Row& operator>>(Row& row, Agent& agent) {
  return row >> agent.id >> agent.host_name >> agent.project >> agent.first_seen_at;
}

void add_agent(Transaction& transaction, const Agent& agent) {
  transaction->run("INSERT OR IGNORE INTO agents VALUES (?1, ?2, ?3, ?4)", agent.id,
                   agent.host_name, agent.project.native(), agent.first_seen_at);
}

std::optional<Agent> find_agent(Transaction& transaction, std::string_view id) {
  return transaction->first<Agent>(
      "SELECT id, host_name, project, first_seen_at FROM agents WHERE id = ?1", id);
}

std::vector<Agent> latest_agents(Transaction& transaction, std::int64_t count) {
  return transaction->all<Agent>(
      "SELECT id, host_name, project, first_seen_at FROM agents ORDER BY rowid DESC LIMIT ?1",
      count);
}

void add_contact(Transaction& transaction, const Contact& contact) {
  transaction->run(
      "INSERT INTO contacts (agent_id, agent_label, kind, session_id, envelope_id, at) "
      "VALUES (?1, ?2, ?3, ?4, ?5, ?6)",
      contact.agent_id, contact.agent_label, json::name_of(contact.kind), contact.session_id,
      contact.envelope_id, util::now());
}

std::optional<std::string> last_agent_of(Transaction& transaction, std::string_view session_id) {
  return transaction->first<std::string>(
      "SELECT agent_id FROM contacts WHERE session_id = ?1 ORDER BY sequence DESC LIMIT 1",
      session_id);
}

std::optional<util::Timestamp> last_contact(Transaction& transaction, std::string_view session_id,
                                            std::string_view agent_id) {
  return transaction->first<util::Timestamp>(
      "SELECT at FROM contacts WHERE session_id = ?1 AND agent_id = ?2 "
      "ORDER BY sequence DESC LIMIT 1",
      session_id, agent_id);
}

} // namespace vi::store
