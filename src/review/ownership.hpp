#pragma once

// Which agent a session's direction goes to. A session has at most one owner: the last agent to
// open it or name it. A session with no owner goes to its project's first agent to check in. When
// an owner exits, its session passes by itself only to an agent started afterwards, since an agent
// that was already running is busy with something else.

#include "control/control.hpp"
#include "control/settings.hpp"
#include "store/tables/agents.hpp"
#include "store/tables/sessions.hpp"

namespace vi::review {

/// Records the agent if this is its first contact.
void record_agent(store::Transaction& transaction, const control::AgentIdentity& agent);

void record_contact(store::Transaction& transaction, const control::AgentIdentity& agent,
                    store::ContactKind kind, const std::optional<std::string>& session_id,
                    const std::optional<std::string>& envelope_id = {});

struct Claims {
  std::vector<store::Session> owned;
  /// The ids of the sessions in `owned` that have just passed to the agent.
  std::vector<std::string> taken;
  /// Sessions near the agent that no living agent owns, and that it may take by naming them.
  std::vector<store::Session> unattended;
};

/// The agent's sessions, after giving it those that pass to it by themselves. With `only`, no other
/// session is taken or counted as owned.
Claims claim_sessions(const control::DataDirectory& data, store::Transaction& transaction,
                      const control::AgentIdentity& agent, const std::optional<std::string>& only);

/// Whether an envelope or a reply has yet to be acknowledged.
bool has_pending_direction(store::Transaction& transaction, const store::Session& session);

bool has_living_owner(const control::DataDirectory& data, const store::Session& session);

/// Whether an agent with that project works where the session is, or where its owner did: an agent
/// may have opened a page outside its project, and its successor still inherits that session.
bool shares_project(const fs::path& project, const store::Session& session,
                    const std::optional<store::Agent>& owner);

/// Whether the agent started after the owner exited. No exit is recorded, so this goes by which
/// agents were alive at the agent's start.
bool started_after_exit_of(const store::Agent& owner, const control::AgentIdentity& agent);

} // namespace vi::review
