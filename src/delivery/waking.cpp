#include "delivery/waking.hpp"

#include "artifact/files/project.hpp"
#include "delivery/replies.hpp"
#include "review/ownership.hpp"
#include "store/delivery/resumptions.hpp"
#include "store/delivery/wakes.hpp"
#include "store/tables/annotations.hpp"
#include "store/tables/messages.hpp"
#include <algorithm>

namespace vi::delivery {
namespace {

using std::chrono::steady_clock;

std::string session_with_news(const Parts& parts, const fs::path& project) {
  auto transaction = parts.storage.store.begin();
  for (const auto& session : store::all_sessions(transaction)) {
    if (has_unread_news(transaction, session) && artifact::works_in(project, session.project)) {
      return session.id;
    }
  }
  return "";
}

std::string take_wake(const Parts& parts, const std::string& agent_id) {
  auto transaction = parts.storage.store.begin();
  for (const auto& id : store::sessions_with_due_wakes(transaction)) {
    const auto session = store::get_session(transaction, id);
    if (session.owner_id == agent_id && !parts.connections.is_holding(agent_id, id) &&
        has_unread_news(transaction, session) && review::has_living_owner(parts.data, session)) {
      store::record_wake(transaction, id);
      transaction.commit();
      parts.changes.notify(id);
      return id;
    }
  }
  return "";
}

} // namespace

bool has_unread_news(store::Transaction& transaction, const store::Session& session) {
  return store::count_open(transaction, session.id).unread > 0 || session.has_untold_withdrawal() ||
         !store::resumptions_in(transaction, session.id).empty() ||
         has_unread_reply(transaction, session.id);
}

std::string wait_for_news(const Parts& parts, const control::WaitRequest& request, int peer) {
  const auto deadline = steady_clock::now() + std::chrono::milliseconds(request.wait_ms);
  if (request.agent_id && parts.connections.note_waiter(*request.agent_id)) {
    parts.changes.notify();
  }
  const auto project =
      request.agent_id ? fs::path() : artifact::project_of_agent(request.working_directory);
  const util::ChangeSignal::Listener listener(parts.changes, "");
  while (true) {
    auto id =
        request.agent_id ? take_wake(parts, *request.agent_id) : session_with_news(parts, project);
    const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - steady_clock::now());
    if (!id.empty() || left.count() <= 0 ||
        listener.wait(left, peer) != util::ChangeSignal::Listener::Heard::change) {
      return id;
    }
  }
}

} // namespace vi::delivery
