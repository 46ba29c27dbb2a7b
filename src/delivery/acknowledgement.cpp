#include "delivery/acknowledgement.hpp"

#include "delivery/intents.hpp"
#include "delivery/replies.hpp"
#include "review/ownership.hpp"
#include "store/tables/annotations.hpp"
#include "util/text.hpp"

#include "store/tables/messages.hpp"
#include <algorithm>
#include <fmt/core.h>

namespace vi::delivery {
namespace {

using annotation::Annotation;
using annotation::Receipt;
using annotation::State;

constexpr std::size_t k_max_label_bytes = 60;

struct Acknowledgement {
  std::string envelope_id;
  std::vector<std::string> annotation_ids;
};

void describe(json::Object& object, Acknowledgement& acknowledgement) {
  object.field("envelopeId", acknowledgement.envelope_id);
  object.field("annotationIds", acknowledgement.annotation_ids);
}

bool is_closed(const Annotation& annotation) {
  return annotation.lifecycle.is_closed();
}

/// The request's message and then its question, as far as it has them.
std::vector<store::Message> messages_in(const control::AcknowledgeRequest& request) {
  const auto name = request.agent.label.value_or(request.agent.host_name);
  const auto message_of = [&, at = util::now()](const std::optional<std::string>& text) {
    if (util::count_characters(text.value_or("")) > annotation::k_max_note_characters) {
      throw util::too_large("A message is limited to 20,000 characters. Nothing was acknowledged.");
    }
    return store::Message{.agent = util::one_line(util::shorten(name, k_max_label_bytes)),
                          .text = std::string(util::trim(text.value_or(""))),
                          .at = at};
  };
  std::vector messages{message_of(request.message), message_of(request.question)};
  if (!messages.back().text.empty() || !request.options.empty()) {
    messages.back().options = request.options;
  }
  std::erase_if(messages,
                [](const auto& message) { return message.text.empty() && !message.options; });
  return messages;
}

/// Adds the messages unless the thread ends with them, as when a call is repeated after a broken
/// connection.
void add_to_thread(store::Transaction& transaction, const Annotation& annotation,
                   const std::vector<store::Message>& messages) {
  const auto earlier = store::messages_on(transaction, annotation.id);
  const auto is_same = [](const store::Message& one, const store::Message& other) {
    return one.by == other.by && one.text == other.text && one.options == other.options;
  };
  if (std::mismatch(messages.rbegin(), messages.rend(), earlier.rbegin(), earlier.rend(), is_same)
          .first != messages.rend()) {
    for (const auto& message : messages) {
      store::add_message(transaction, annotation.id, message);
    }
  }
}

} // namespace

control::ToolAnswer acknowledge(const Parts& parts, const control::AcknowledgeRequest& request) {
  auto messages = messages_in(request);
  const bool asks = !messages.empty() && messages.back().options;
  const auto [session, envelope_id] = locate_intent(parts.storage.store, request.intent);

  auto transaction = parts.storage.store.begin();
  review::record_agent(transaction, request.agent);
  review::record_contact(transaction, request.agent, store::ContactKind::acknowledge, session.id,
                         envelope_id);
  auto annotations = store::annotations_in(transaction, envelope_id);
  narrow(annotations, request.intent);
  // Acknowledging an envelope skips the Annotations that a briefing had no room for.
  const auto unread = std::erase_if(annotations, [&](const Annotation& annotation) {
    return !request.intent.annotation_id && annotation.lifecycle.state() == State::sent;
  });

  if (asks && std::ranges::any_of(annotations, is_closed)) {
    throw util::conflict("The person has closed that Annotation, so the question was not asked.");
  }
  const auto closed = std::ranges::count_if(annotations, is_closed);
  for (auto& message : messages) {
    message.is_about_envelope = std::ssize(annotations) - closed > 1;
  }

  Acknowledgement result{envelope_id};
  for (auto& annotation : annotations) {
    store::acknowledge_replies(transaction, annotation.id);
    if (!is_closed(annotation)) {
      result.annotation_ids.push_back(annotation.id);
    }
    if (!is_closed(annotation) || request.intent.annotation_id) {
      add_to_thread(transaction, annotation, messages);
    }
    if (annotation.lifecycle.apply(Receipt::acknowledge)) {
      store::save_annotation(transaction, annotation);
    } else {
      store::touch_annotation(transaction, session.id, annotation.id);
    }
  }
  const bool has_replied = has_unread_reply(transaction, session.id);
  transaction.commit();
  parts.changes.notify(session.id);

  if (request.format == control::Format::json) {
    return {json::encode(result)};
  }
  auto text = fmt::format("Acknowledged {} in {}. The person sees that as read, not as done.",
                          util::count_of(result.annotation_ids.size(), "Annotation"), envelope_id);
  if (closed > 0) {
    text += fmt::format(" The person has already closed {}.", closed);
  }
  if (unread > 0) {
    text += fmt::format(" {} more are still unread: check_in gives them.", unread);
  }
  if (has_replied) {
    return {text + " The person has replied meanwhile: call check_in now."};
  }
  if (!asks) {
    return {text + " Call check_in after your edits."};
  }
  return {text + " Your question is on the note. Do your other work, and then " +
          (parts.connections.has_waiter(request.agent.id)
               ? "end your turn: the answer wakes you."
               : "wait for the answer with check_in and waitMs.")};
}

} // namespace vi::delivery
