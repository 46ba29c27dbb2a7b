#include "delivery/reminders.hpp"

#include "artifact/files/project.hpp"
#include "control/agent_locks.hpp"
#include "control/agent_records.hpp"
#include "review/ownership.hpp"
#include "store/database/store.hpp"
#include "store/delivery/deliveries.hpp"

#include "delivery/waking.hpp"
#include <algorithm>

namespace vi::delivery {
namespace {

using control::AgentIdentity;
using control::AgentRecord;

bool contains(const std::vector<std::string>& list, const std::string& item) {
  return std::ranges::find(list, item) != list.end();
}

/// Matches by conversation or else by project, since one host process may run several of each.
bool could_serve(const AgentRecord& candidate, const HookCaller& caller) {
  if (caller.thread && !candidate.threads.empty()) {
    return contains(candidate.threads, *caller.thread);
  }
  const auto here = artifact::project_of_agent(caller.folder);
  const auto there = artifact::project_of_agent(candidate.agent.working_directory);
  return artifact::works_in(here, there) || artifact::works_in(there, here);
}

/// The agents that may be the caller's: those of its thread, else those that share its nearest
/// ancestor, else those that no lineage rules out.
std::vector<AgentIdentity> agents_of(const control::DataDirectory& data, const HookCaller& caller) {
  auto candidates = control::read_agent_records(data);
  std::erase_if(candidates, [&](const auto& candidate) { return !could_serve(candidate, caller); });

  std::vector<AgentIdentity> agents;
  // Threads are matched before ancestors, since Codex runs all its threads under one process.
  for (const auto& candidate : candidates) {
    if (caller.thread && !candidate.threads.empty()) {
      agents.push_back(candidate.agent);
    }
  }
  if (!agents.empty()) {
    return agents;
  }
  for (const auto& ancestor : caller.lineage.ancestors) {
    for (const auto& candidate : candidates) {
      if (contains(candidate.ancestors, ancestor)) {
        agents.push_back(candidate.agent);
      }
    }
    if (!agents.empty()) {
      return agents;
    }
  }
  for (const auto& candidate : candidates) {
    if (caller.lineage.ancestors.empty() || candidate.ancestors.empty()) {
      agents.push_back(candidate.agent);
    }
  }
  return agents;
}

/// Whether the agent may inherit an exited owner's session. An agent that has called no tool has
/// not said who was alive at its start, but an owner that made contact after that start was.
bool may_succeed(store::Transaction& transaction, const store::Session& session,
                 const store::Agent& owner, const AgentIdentity& agent) {
  return review::started_after_exit_of(owner, agent) &&
         store::last_contact(transaction, session.id, owner.id).value_or(0) <= agent.started_at;
}

bool goes_to(const control::DataDirectory& data, store::Transaction& transaction,
             const store::Session& session, const AgentIdentity& agent) {
  if (session.owner_id == agent.id) {
    return true;
  }
  if (session.owner_id && control::is_agent_alive(data, *session.owner_id)) {
    return false;
  }
  if (session.has_ended() && !review::has_pending_direction(transaction, session)) {
    return false;
  }
  const auto owner =
      session.owner_id ? store::find_agent(transaction, *session.owner_id) : std::nullopt;
  return review::shares_project(artifact::project_of_agent(agent.working_directory), session,
                                owner) &&
         (!owner || may_succeed(transaction, session, *owner, agent));
}

News news_in(store::Transaction& transaction, const store::Session& session,
             const AgentIdentity& agent) {
  if (session.has_unread_interruption()) {
    return News::stop_request;
  }
  for (const auto& envelope : store::pending_envelopes(transaction, session.id)) {
    if (!store::was_delivered(transaction, envelope.head, agent.id)) {
      return News::direction;
    }
  }
  return has_unread_news(transaction, session) ? News::direction : News::none;
}

News news_of(const control::DataDirectory& data, store::Transaction& transaction,
             const AgentIdentity& agent) {
  auto most_urgent = News::none;
  for (const auto& session : store::all_sessions(transaction)) {
    const auto news = news_in(transaction, session, agent);
    if (news > most_urgent && goes_to(data, transaction, session, agent)) {
      most_urgent = news;
    }
  }
  return most_urgent;
}

} // namespace

News news_for(const control::DataDirectory& data, const HookCaller& caller) {
  if (!fs::exists(data.store())) {
    return News::none;
  }
  auto agents = agents_of(data, caller);
  if (agents.empty()) {
    agents.push_back({.id = caller.thread ? control::agent_id_of_thread(*caller.thread) : "",
                      .working_directory = caller.folder,
                      .started_at = caller.lineage.host_started_at});
  }
  store::Store store(data.store(), store::Connection::Mode::read_only);
  auto transaction = store.begin();
  auto news = News::stop_request;
  for (const auto& agent : agents) {
    news = std::min(news, news_of(data, transaction, agent));
  }
  return news;
}

} // namespace vi::delivery
