#pragma once

#include "review/connections.hpp"
#include "store/database/store.hpp"
#include "store/tables/sessions.hpp"
#include "util/system/change_signal.hpp"
#include <atomic>
#include <functional>

namespace vi::review {

/// The tabs that are connected to the service. Safe to use from any thread.
class Tabs {
public:
  Tabs(store::Store& store, util::ChangeSignal& changes, Connections& connections)
      : m_store(store), m_changes(changes), m_connections(connections) {}

  /// Counts a tab as connected and calls `on_arrival`. Then calls `notify` at once, and whenever
  /// the tab's view may have changed. Returns when `peer` becomes readable or `notify` returns
  /// false.
  void serve_tab(const store::Session& session, int peer, const std::function<void()>& on_arrival,
                 const std::function<bool()>& notify);

  /// Whether a tab is connected. Just after a restart, first waits a moment for the previous
  /// service's tab to come back, so that no second tab is opened.
  bool await_returning_tab(const store::Session& session);

  /// From now on a tab that leaves is expected back, since the service itself is hanging up on it.
  void expect_back() {
    m_is_stopping = true;
  }

private:
  void remember_tabs(const std::string& session_id) noexcept;

  store::Store& m_store;
  util::ChangeSignal& m_changes;
  Connections& m_connections;
  std::chrono::steady_clock::time_point m_started_at = std::chrono::steady_clock::now();
  std::atomic<bool> m_is_stopping = false;
};

} // namespace vi::review
