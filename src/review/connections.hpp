#pragma once

#include <chrono>
#include <map>
#include <mutex>
#include <set>
#include <string>
#include <vector>

namespace vi::review {

/// Who is connected at this moment. Safe to use from any thread.
class Connections {
public:
  void tab_arrived(const std::string& session_id);
  void tab_left(const std::string& session_id);
  std::int64_t tabs(const std::string& session_id) const;
  /// A token that changes whenever another tab connects. Empty until this service's first tab.
  std::string last_tab(const std::string& session_id) const;
  std::vector<std::string> sessions_with_tabs() const;

  /// An empty `session_id` stands for all of the agent's sessions.
  void hold_began(const std::string& agent_id, const std::string& session_id);
  void hold_ended(const std::string& agent_id, const std::string& session_id);
  bool is_holding(const std::string& agent_id, const std::string& session_id) const;

  /// Records a request of the agent's waiter. Returns whether it had none until now.
  bool note_waiter(const std::string& agent_id);
  bool has_waiter(const std::string& agent_id) const;

private:
  mutable std::mutex m_mutex;
  std::multiset<std::string> m_tabs;
  std::map<std::string, std::string> m_last_tabs;
  std::multiset<std::pair<std::string, std::string>> m_holds;
  std::map<std::string, std::chrono::steady_clock::time_point> m_waiters_expire_at;
};

} // namespace vi::review
