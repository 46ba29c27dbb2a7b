#include "briefing/thread_lines.hpp"

#include "annotation/note_text.hpp"
#include "util/text.hpp"
#include <algorithm>
#include <fmt/core.h>
#include <span>

namespace vi::briefing {
namespace {

constexpr std::size_t k_max_note_bytes = 80;
constexpr std::size_t k_max_reply_bytes = 2000;
constexpr std::size_t k_max_entry_bytes = 200;
constexpr std::size_t k_most_entries = 4;

} // namespace

void describe(json::Object& object, BriefedReply& reply) {
  object.field("annotationId", reply.annotation_id);
  object.field("text", reply.text);
  object.field("option", reply.option);
}

std::string reply_lines(const BriefedReply& reply) {
  const auto text = annotation::with_controls_escaped(reply.text);
  return fmt::format("\nOn #{} {}{}, whose note was: {}\n{}: {}\n{}", reply.number,
                     reply.annotation_id, reply.repeat ? " (repeat: not acknowledged yet)" : "",
                     util::one_line(util::shorten(reply.note, k_max_note_bytes)),
                     reply.option ? "The person picked your option" : "The person replies",
                     util::shorten(text, k_max_reply_bytes),
                     text.size() > k_max_reply_bytes
                         ? "(The reply is cut here. Read all of it first: get_intent_status with "
                           "that annotationId and format json.)\n"
                         : "");
}

std::string thread_lines(const std::vector<store::Message>& thread) {
  const auto is_plain = [](const store::Message& message) {
    return message.by == store::Author::agent && !message.options;
  };
  if (std::ranges::all_of(thread, is_plain)) {
    return "";
  }
  std::string lines;
  for (const auto& message : std::span(thread).last(std::min(thread.size(), k_most_entries))) {
    const auto* verb = message.options     ? "The agent asked"
                       : is_plain(message) ? "The agent said"
                                           : "The person replied";
    lines += fmt::format("  {}: {}\n", verb,
                         util::one_line(util::shorten(message.text, k_max_entry_bytes)));
  }
  return lines;
}

} // namespace vi::briefing
