#include "delivery/page_tools.hpp"

#include "briefing/page_tool_result.hpp"
#include "review/ownership.hpp"
#include "store/delivery/page_calls.hpp"
#include "util/crypto.hpp"
#include "util/text.hpp"
#include <algorithm>
#include <fmt/core.h>

namespace vi::delivery {
namespace {

using store::PageCallState;
using Heard = util::ChangeSignal::Listener::Heard;

/// The agent's review that is meant, which must have a tab.
std::string session_for(const Parts& parts, store::Transaction& transaction,
                        const control::PageToolRequest& request) {
  const auto owned =
      review::claim_sessions(parts.data, transaction, request.agent, request.session_id).owned;
  if (owned.empty()) {
    throw util::not_found("You have no such review. Page tools are for the agent that has opened "
                          "one with open_visual_review, or taken it over with check_in.");
  }
  std::vector<std::string> shown;
  for (const auto& session : owned) {
    if (!session.has_ended() && parts.connections.tabs(session.id) > 0) {
      shown.push_back(session.id);
    }
  }
  if (shown.empty()) {
    throw util::invalid("No tab shows the review, and page tools run only in the person's tab.");
  }
  if (shown.size() > 1) {
    throw util::invalid(
        "Several of your reviews have a tab. Give a sessionId: " + util::join(shown, ", ") + ".");
  }
  return shown.front();
}

store::PageCall await_answer(const Parts& parts, const std::string& session_id,
                             const std::string& id, int peer) {
  const util::ChangeSignal::Listener listener(parts.changes, session_id);
  for (bool has_agent_left = false;;) {
    auto transaction = parts.storage.store.begin();
    auto call = store::find_page_call(transaction, id).value();
    const bool is_taken = call.state == PageCallState::taken;
    if (!is_taken && call.state != PageCallState::asked) {
      return call;
    }
    const std::chrono::milliseconds to_take(store::k_time_to_take_ms);
    const auto left = (is_taken ? control::k_page_call_time : to_take) -
                      std::chrono::milliseconds(util::now() - call.at);
    if (has_agent_left && is_taken) {
      // The tab's answer is still wanted for the trace.
      return call;
    }
    if (has_agent_left || left.count() <= 0) {
      store::end_page_call(
          transaction, session_id, call.state,
          is_taken ? protocol::PageAnswer{id, PageCallState::unknown, "The tab did not answer."}
                   : protocol::PageAnswer{id, PageCallState::refused, "No tab took it."});
      transaction.commit();
    } else {
      transaction.commit();
      has_agent_left = listener.wait(left, peer) == Heard::hang_up;
    }
  }
}

} // namespace

control::ToolAnswer use_page_tools(const Parts& parts, const control::PageToolRequest& request,
                                   int peer) {
  const auto id = util::random_id("call");
  auto transaction = parts.storage.store.begin();
  const auto session_id = session_for(parts, transaction, request);
  store::add_page_call(transaction, session_id,
                       {.id = id,
                        .agent = request.agent.label.value_or(request.agent.host_name),
                        .name = request.name,
                        .arguments = request.arguments.text,
                        .at = util::now()});
  transaction.commit();
  parts.changes.notify(session_id);

  const auto call = await_answer(parts, session_id, id, peer);
  if (!call.name) {
    auto removal = parts.storage.store.begin();
    store::remove_page_call(removal, id);
    removal.commit();
  }
  return {briefing::page_tool_result(call, request.format)};
}

bool take_page_call(const Parts& parts, const std::string& session_id, const std::string& id) {
  auto transaction = parts.storage.store.begin();
  const bool is_taken = store::take_page_call(transaction, session_id, id);
  transaction.commit();
  return is_taken;
}

void answer_page_call(const Parts& parts, const std::string& session_id,
                      protocol::PageAnswer answer) {
  if (answer.state == PageCallState::asked || answer.state == PageCallState::taken) {
    throw util::invalid("An answer must end its call.");
  }
  auto transaction = parts.storage.store.begin();
  if (const auto call = store::find_page_call(transaction, answer.id); call && call->name) {
    // A character past the limit is kept, by which the result is known to have been cut.
    answer.text = util::shorten(answer.text, protocol::k_max_page_tool_bytes + 8);
  }
  store::end_page_call(transaction, session_id, PageCallState::taken, answer);
  transaction.commit();
  parts.changes.notify(session_id);
}

} // namespace vi::delivery
