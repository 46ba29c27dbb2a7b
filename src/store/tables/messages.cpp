#include "store/tables/messages.hpp"

#include "store/database/names.hpp"

namespace vi::store {

Row& operator>>(Row& row, Message& message) {
  std::optional<std::string> options;
  row >> message.agent >> message.text >> message.at >> message.state >> message.option >>
      options >> message.is_about_envelope;
  message.by = message.state ? Author::person : Author::agent;
  if (options) {
    message.options = json::decode<std::vector<QuestionOption>>(*options, "A stored question");
  }
  return row;
}

Row& operator>>(Row& row, PendingReply& reply) {
  return row >> reply.sequence >> reply.annotation_id >> reply.is_unread >> reply.text >>
         reply.option;
}

void add_message(Transaction& transaction, std::string_view annotation_id, const Message& message) {
  transaction->run("INSERT INTO messages (annotation_id, agent, text, at, state, option, options, "
                   "  is_about_envelope) VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8)",
                   annotation_id, message.agent, message.text, message.at,
                   message.state ? std::optional(json::name_of(*message.state)) : std::nullopt,
                   message.option,
                   message.options ? std::optional(json::encode(*message.options)) : std::nullopt,
                   message.is_about_envelope);
}

std::vector<Message> messages_on(Transaction& transaction, std::string_view annotation_id) {
  return transaction->all<Message>(
      "SELECT agent, text, at, state, option, options, is_about_envelope FROM messages "
      "WHERE annotation_id = ?1 ORDER BY sequence",
      annotation_id);
}

std::vector<PendingReply> pending_replies(Transaction& transaction, std::string_view session_id) {
  return transaction->all<PendingReply>(
      "SELECT sequence, annotation_id, state = 'sent', text, option "
      "FROM messages INDEXED BY messages_pending CROSS JOIN annotations ON id = annotation_id "
      "WHERE state IN ('sent', 'delivered') AND session_id = ?1 "
      "  AND (state = 'sent' OR verdict IS NULL) ORDER BY sequence",
      session_id);
}

void mark_reply_delivered(Transaction& transaction, std::int64_t sequence) {
  transaction->run("UPDATE messages SET state = 'delivered' WHERE sequence = ?1 AND state = 'sent'",
                   sequence);
}

void acknowledge_replies(Transaction& transaction, std::string_view annotation_id) {
  transaction->run(
      "UPDATE messages SET state = 'acknowledged' WHERE annotation_id = ?1 AND state = 'delivered'",
      annotation_id);
}

} // namespace vi::store
