#include "review/ownership.hpp"

#include "artifact/factory/kinds.hpp"
#include "artifact/files/project.hpp"
#include "control/agent_locks.hpp"
#include "store/tables/envelopes.hpp"
#include "store/tables/messages.hpp"
#include <algorithm>

namespace vi::review {

void record_agent(store::Transaction& transaction, const control::AgentIdentity& agent) {
  store::add_agent(transaction, {.id = agent.id,
                                 .host_name = agent.host_name,
                                 .project = artifact::project_of_agent(agent.working_directory),
                                 .first_seen_at = util::now()});
}

void record_contact(store::Transaction& transaction, const control::AgentIdentity& agent,
                    store::ContactKind kind, const std::optional<std::string>& session_id,
                    const std::optional<std::string>& envelope_id) {
  store::add_contact(transaction, {agent.id, agent.label, kind, session_id, envelope_id});
}

Claims claim_sessions(const control::DataDirectory& data, store::Transaction& transaction,
                      const control::AgentIdentity& agent, const std::optional<std::string>& only) {
  const auto project = artifact::project_of_agent(agent.working_directory);
  Claims claims;
  for (auto& session : store::all_sessions(transaction)) {
    const bool is_wanted = !only || session.id == *only;
    if (session.owner_id == agent.id) {
      if (is_wanted) {
        claims.owned.push_back(session);
      }
      continue;
    }
    const auto owner =
        session.owner_id ? store::find_agent(transaction, *session.owner_id) : std::nullopt;
    const bool works_there = shares_project(project, session, owner);
    const auto place = artifact::names_of(session).place;
    const bool is_near =
        works_there || (project.has_relative_path() && util::is_within(project, place));
    if (!is_near || has_living_owner(data, session)) {
      continue;
    }
    if (session.has_ended() && !has_pending_direction(transaction, session)) {
      continue;
    }
    if (is_wanted && works_there && (!owner || started_after_exit_of(*owner, agent))) {
      session.owner_id = agent.id;
      store::save_session(transaction, session);
      claims.owned.push_back(session);
      claims.taken.push_back(session.id);
    } else {
      claims.unattended.push_back(session);
    }
  }
  return claims;
}

bool has_pending_direction(store::Transaction& transaction, const store::Session& session) {
  return !store::pending_envelopes(transaction, session.id).empty() ||
         !store::pending_replies(transaction, session.id).empty();
}

bool has_living_owner(const control::DataDirectory& data, const store::Session& session) {
  return session.owner_id && control::is_agent_alive(data, *session.owner_id);
}

bool shares_project(const fs::path& project, const store::Session& session,
                    const std::optional<store::Agent>& owner) {
  return artifact::works_in(project, session.project) || (owner && owner->project == project);
}

bool started_after_exit_of(const store::Agent& owner, const control::AgentIdentity& agent) {
  return owner.first_seen_at <= agent.started_at &&
         std::ranges::find(agent.contemporaries, owner.id) == agent.contemporaries.end();
}

} // namespace vi::review
