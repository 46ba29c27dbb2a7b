#include "review/connections.hpp"

#include "util/crypto.hpp"

#include "control/control.hpp"
#include <algorithm>
#include <utility>

namespace vi::review {

void Connections::tab_arrived(const std::string& session_id) {
  const std::lock_guard lock(m_mutex);
  m_last_tabs[session_id] = util::random_id("tab");
  m_tabs.insert(session_id);
}

void Connections::tab_left(const std::string& session_id) {
  const std::lock_guard lock(m_mutex);
  m_tabs.extract(session_id);
}

std::int64_t Connections::tabs(const std::string& session_id) const {
  const std::lock_guard lock(m_mutex);
  return static_cast<std::int64_t>(m_tabs.count(session_id));
}

std::string Connections::last_tab(const std::string& session_id) const {
  const std::lock_guard lock(m_mutex);
  const auto found = m_last_tabs.find(session_id);
  return found == m_last_tabs.end() ? "" : found->second;
}

std::vector<std::string> Connections::sessions_with_tabs() const {
  const std::lock_guard lock(m_mutex);
  std::vector<std::string> sessions;
  std::unique_copy(m_tabs.begin(), m_tabs.end(), std::back_inserter(sessions));
  return sessions;
}

void Connections::hold_began(const std::string& agent_id, const std::string& session_id) {
  const std::lock_guard lock(m_mutex);
  m_holds.emplace(agent_id, session_id);
}

void Connections::hold_ended(const std::string& agent_id, const std::string& session_id) {
  const std::lock_guard lock(m_mutex);
  m_holds.extract({agent_id, session_id});
}

bool Connections::is_holding(const std::string& agent_id, const std::string& session_id) const {
  const std::lock_guard lock(m_mutex);
  return m_holds.contains({agent_id, session_id}) || m_holds.contains({agent_id, ""});
}

bool Connections::note_waiter(const std::string& agent_id) {
  const auto now = std::chrono::steady_clock::now();
  const std::lock_guard lock(m_mutex);
  return std::exchange(m_waiters_expire_at[agent_id],
                       now + std::chrono::milliseconds(2 * control::k_waiter_hold_ms)) < now;
}

bool Connections::has_waiter(const std::string& agent_id) const {
  const std::lock_guard lock(m_mutex);
  const auto found = m_waiters_expire_at.find(agent_id);
  return found != m_waiters_expire_at.end() && std::chrono::steady_clock::now() < found->second;
}

} // namespace vi::review
