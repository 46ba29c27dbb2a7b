#pragma once

#include "protocol/shared.hpp"

namespace vi::briefing {

/// A reply of the person's, with what it answers.
struct BriefedReply {
  std::string annotation_id;
  std::int64_t number = 0;
  std::string note;
  std::string text;
  std::optional<std::string> option;
  /// Whether this agent has been given the reply before.
  bool repeat = false;
};

void describe(json::Object& object, BriefedReply& reply);

/// What the replies of one Check-In may take, beside its briefing.
constexpr std::size_t k_replies_budget_bytes = 3000;

std::string reply_lines(const BriefedReply& reply);

/// The end of an Annotation's thread, indented. Empty if the agent has neither asked nor been
/// answered.
std::string thread_lines(const std::vector<store::Message>& thread);

} // namespace vi::briefing
