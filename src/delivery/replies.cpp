#include "delivery/replies.hpp"

#include "store/tables/annotations.hpp"
#include "store/tables/messages.hpp"
#include <algorithm>

namespace vi::delivery {
namespace {

std::string name_of(const store::PendingReply& reply) {
  return "reply " + std::to_string(reply.sequence);
}

} // namespace

bool has_unread_reply(store::Transaction& transaction, const std::string& session_id) {
  return std::ranges::any_of(store::pending_replies(transaction, session_id),
                             &store::PendingReply::is_unread);
}

bool has_new_reply(store::Transaction& transaction, const std::string& session_id,
                   const std::set<std::string>& received) {
  return std::ranges::any_of(store::pending_replies(transaction, session_id),
                             [&](const auto& reply) { return !received.contains(name_of(reply)); });
}

std::vector<std::string> deliver_replies(store::Transaction& transaction,
                                         const std::vector<store::Session>& sessions,
                                         const std::set<std::string>& received,
                                         control::Format format, briefing::CheckInResult& result) {
  std::vector<store::PendingReply> pending;
  for (const auto& session : sessions) {
    std::ranges::move(store::pending_replies(transaction, session.id), std::back_inserter(pending));
  }
  const auto is_new = [&](const store::PendingReply& reply) {
    return !received.contains(name_of(reply));
  };
  std::stable_partition(pending.begin(), pending.end(), is_new);

  std::map<std::int64_t, briefing::BriefedReply> in_order;
  std::vector<std::string> names;
  std::size_t bytes = 0;
  for (const auto& reply : pending) {
    const auto annotation = store::find_annotation(transaction, reply.annotation_id).value();
    const briefing::BriefedReply briefed{annotation.id, annotation.number, annotation.note,
                                         reply.text,    reply.option,      !is_new(reply)};
    bytes += reply_lines(briefed).size();
    if (format == control::Format::text && bytes > briefing::k_replies_budget_bytes) {
      break;
    }
    if (reply.is_unread) {
      store::mark_reply_delivered(transaction, reply.sequence);
      store::touch_annotation(transaction, annotation.session_id, annotation.id);
    }
    in_order.emplace(reply.sequence, briefed);
    names.push_back(name_of(reply));
  }
  for (auto& [sequence, reply] : in_order) {
    result.replies.push_back(std::move(reply));
  }
  result.replies_left_out = pending.size() - names.size();
  return names;
}

bool awaits_answer(const std::vector<store::Message>& thread) {
  const auto last = std::find_if(thread.rbegin(), thread.rend(), [](const store::Message& message) {
    return message.options || message.by == store::Author::person;
  });
  return last != thread.rend() && last->options;
}

} // namespace vi::delivery
