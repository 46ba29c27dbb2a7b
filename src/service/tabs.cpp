#include "service/tabs.hpp"

#include "util/at_exit.hpp"
#include "util/log.hpp"

namespace vi::service {
namespace {

using namespace std::chrono_literals;
using Heard = Bell::Listener::Heard;

/// A background tab's timers fire once a second.
constexpr auto k_time_to_return = 2500ms;

void remember_tabs(Context& context, const std::string& session_id) noexcept {
  try {
    auto transaction = context.store.begin();
    auto session = store::get_session(transaction, session_id);
    const bool has_tab = context.attendance.tabs(session_id) > 0;
    // A tab that the service itself is hanging up on is expected back.
    if (session.had_tab != has_tab && !context.stopping) {
      session.had_tab = has_tab;
      store::save_session(transaction, session);
      transaction.commit();
    }
  } catch (const std::exception& error) {
    util::log::error(error.what());
  }
}

bool is_still_admitted(Context& context, const store::Session& session) {
  auto transaction = context.store.begin();
  return store::get_session(transaction, session.id).capability == session.capability;
}

} // namespace

void attend_tab(Context& context, const store::Session& session, int peer,
                const std::function<bool()>& notify) {
  const auto& session_id = session.id;
  const Bell::Listener listener(context.bell, session_id);
  context.attendance.tab_arrived(session_id);
  remember_tabs(context, session_id);
  const util::AtExit leave([&] {
    context.attendance.tab_left(session_id);
    remember_tabs(context, session_id);
  });
  // Nobody watched the files while there was no tab.
  context.pages.serve(session_id).watcher->refresh();
  context.scheduler.request(session_id);
  context.bell.ring(session_id);
  while (listener.wait(1h, peer) != Heard::hang_up && notify() &&
         is_still_admitted(context, session)) {
  }
}

bool await_returning_tab(Context& context, const store::Session& session) {
  const Bell::Listener listener(context.bell, session.id);
  const auto deadline = context.started_at + k_time_to_return;
  while (session.had_tab && context.attendance.last_tab(session.id).empty()) {
    const auto left = deadline - std::chrono::steady_clock::now();
    if (listener.wait(std::chrono::ceil<std::chrono::milliseconds>(left)) == Heard::timeout) {
      remember_tabs(context, session.id);
      break;
    }
  }
  return context.attendance.tabs(session.id) > 0;
}

} // namespace vi::service
