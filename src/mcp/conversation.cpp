#include "mcp/conversation.hpp"

#include "control/agent_locks.hpp"
#include "control/agent_records.hpp"
#include "control/lineage.hpp"
#include "util/crypto.hpp"

namespace vi::mcp {

Conversation::Conversation(const control::DataDirectory& data)
    : m_data(data), m_identity{.started_at = util::now(),
                               .contemporaries = control::living_agents(data)} {}

control::AgentIdentity Conversation::identify(const CallContext& context,
                                              const std::string& working_directory,
                                              std::optional<std::string> label) {
  const std::lock_guard lock(m_mutex);
  // The id is made at the first call, so that a host's start-up does not wait for OpenSSL's.
  if (m_identity.id.empty()) {
    const auto id = control::agent_id_of_thread(context.thread.value_or(""));
    m_identity.id =
        context.thread && !control::is_agent_alive(m_data, id) ? id : util::random_id("agt");
    m_identity.working_directory = working_directory;
  }
  const bool needs_lock = !m_lock || !control::is_agent_alive(m_data, m_identity.id);
  if (needs_lock) {
    m_lock = control::announce_agent(m_data, m_identity.id);
  }
  const bool is_new_thread = context.thread && m_threads.insert(*context.thread).second;
  if (needs_lock || is_new_thread) {
    const auto lineage = control::own_lineage();
    control::publish_agent_record(m_data, {.agent = m_identity,
                                           .ancestors = lineage.ancestors,
                                           .host_pid = lineage.host_pid,
                                           .threads = {m_threads.begin(), m_threads.end()}});
  }
  if (context.thread && context.host.is_woken_by_server && (!m_waker || m_waker->has_ended())) {
    m_waker.emplace(m_data, m_identity.id, *context.thread);
  }
  auto identity = m_identity;
  identity.host_name = context.host.name;
  identity.label = std::move(label);
  return identity;
}

void Conversation::note_given(const control::ToolAnswer& answer) {
  const std::lock_guard lock(m_mutex);
  m_received.insert(answer.given.begin(), answer.given.end());
}

std::vector<std::string> Conversation::received() {
  const std::lock_guard lock(m_mutex);
  return {m_received.begin(), m_received.end()};
}

} // namespace vi::mcp
