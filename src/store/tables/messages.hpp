#pragma once

// Each Annotation's thread: the agent's messages and questions, and the person's replies.

#include "protocol/shared.hpp"
#include "store/database/sqlite.hpp"

namespace vi::store {

/// A reply of the person's that a Check-In has to give.
struct PendingReply {
  std::int64_t sequence = 0;
  std::string annotation_id;
  bool is_unread = true;
  std::string text;
  std::optional<std::string> option;
};

void add_message(Transaction& transaction, std::string_view annotation_id, const Message& message);
/// Oldest first.
std::vector<Message> messages_on(Transaction& transaction, std::string_view annotation_id);

/// The replies that no agent has read, and on open Annotations those that none has acknowledged.
/// Oldest first.
std::vector<PendingReply> pending_replies(Transaction& transaction, std::string_view session_id);
void mark_reply_delivered(Transaction& transaction, std::int64_t sequence);
/// Acknowledges the Annotation's replies that have been delivered.
void acknowledge_replies(Transaction& transaction, std::string_view annotation_id);

} // namespace vi::store
