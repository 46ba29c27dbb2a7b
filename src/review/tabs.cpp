#include "review/tabs.hpp"

#include "util/at_exit.hpp"
#include "util/system/log.hpp"

namespace vi::review {
namespace {

using namespace std::chrono_literals;
using Heard = util::ChangeSignal::Listener::Heard;

/// How long a tab may take to reconnect. A background tab's timers fire once a second.
constexpr auto k_time_to_return = 2500ms;

} // namespace

void Tabs::serve_tab(const store::Session& session, int peer,
                     const std::function<void()>& on_arrival, const std::function<bool()>& notify) {
  const auto& session_id = session.id;
  const util::ChangeSignal::Listener listener(m_changes, session_id);
  m_connections.tab_arrived(session_id);
  remember_tabs(session_id);
  const util::AtExit leave([&] {
    m_connections.tab_left(session_id);
    remember_tabs(session_id);
  });
  on_arrival();
  m_changes.notify(session_id);
  while (listener.wait(1h, peer) != Heard::hang_up && notify()) {
  }
}

bool Tabs::await_returning_tab(const store::Session& session) {
  const util::ChangeSignal::Listener listener(m_changes, session.id);
  const auto deadline = m_started_at + k_time_to_return;
  while (session.had_tab && m_connections.last_tab(session.id).empty()) {
    const auto left = deadline - std::chrono::steady_clock::now();
    if (listener.wait(std::chrono::ceil<std::chrono::milliseconds>(left)) == Heard::timeout) {
      remember_tabs(session.id);
      break;
    }
  }
  return m_connections.tabs(session.id) > 0;
}

void Tabs::remember_tabs(const std::string& session_id) noexcept {
  try {
    auto transaction = m_store.begin();
    auto session = store::get_session(transaction, session_id);
    const bool has_tab = m_connections.tabs(session_id) > 0;
    if (session.had_tab != has_tab && !m_is_stopping) {
      session.had_tab = has_tab;
      store::save_session(transaction, session);
      transaction.commit();
    }
  } catch (const std::exception& error) {
    util::log::error(error.what());
  }
}

} // namespace vi::review
