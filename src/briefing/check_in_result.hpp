#pragma once

#include "briefing/briefing.hpp"
#include "briefing/pictures.hpp"
#include "briefing/thread_lines.hpp"
#include "control/control.hpp"
#include "evidence/engine/current_evidence.hpp"

namespace vi::briefing {

/// Most urgent first.
enum class CheckInReason {
  direction,
  interruption,
  reply,
  resumed,
  all_closed,
  ended,
  timeout,
  immediate
};

constexpr auto names_of(CheckInReason /*unused*/) {
  return std::array{"direction",  "interruption", "reply",   "resumed",
                    "all-closed", "ended",        "timeout", "immediate"};
}

struct DeliveredEnvelope {
  std::string session_id;
  std::string envelope_id;
  annotation::Intent intent = annotation::Intent::next_pass;
  bool repeat = false;
  /// Loaded only for the JSON format.
  json::Raw envelope;
};

struct AnnotationStanding {
  std::string annotation_id;
  std::int64_t number = 0;
  std::string envelope_id;
  annotation::State state = annotation::State::sent;
  std::string note;
  /// Its artifact's name, if the agent has several: numbers repeat between sessions.
  std::optional<std::string> display_name;
  /// Empty for an Annotation that is closed.
  std::vector<evidence::Evidence> evidence;
  std::vector<annotation::JudgedRequest> requests;
  /// Whether an agent has had the Annotation since before this call.
  bool was_read = false;
  /// Whether this agent has been told of its verdict before.
  bool is_verdict_told = false;
  /// The agent's last question on it has no reply yet.
  bool awaits_answer = false;
};

struct Amendment {
  std::string superseded_id;
  std::string annotation_id;
};

struct Interruption {
  /// RFC 3339.
  std::string requested_at;
};

/// A session with direction that no living agent is going to read.
struct UnattendedSession {
  std::string session_id;
  std::string display_name;
};

struct OpenedSession {
  std::string session_id;
  std::string review_url;
  bool reused = false;
  annotation::ArtifactIdentity artifact;
  std::vector<std::string> remarks;
  /// The person has no way to get the URL but through the agent.
  bool needs_url = true;
};

struct CheckInResult {
  /// For `open_visual_review`.
  std::optional<OpenedSession> opened;
  CheckInReason reason = CheckInReason::immediate;
  std::string cursor;
  std::vector<DeliveredEnvelope> deliveries;
  std::vector<Amendment> amendments;
  std::vector<BriefedReply> replies;
  std::size_t replies_left_out = 0;
  std::optional<Interruption> interruption;
  bool is_stop_withdrawn = false;
  /// The ids of the Annotations whose verdict has been undone.
  std::vector<std::string> resumed;
  std::vector<ListedPicture> pictures;
  std::vector<AnnotationStanding> annotations;
  std::vector<evidence::Regression> regressions;
  std::vector<UnattendedSession> unattended;
  /// What is wrong with an artifact or the store, in sentences.
  std::vector<std::string> problems;
  bool has_session = false;
  bool is_wakeable = false;
};

std::string as_json(const CheckInResult& result);

/// `briefing` is of the deliveries.
std::string as_text(const CheckInResult& result, const Briefing& briefing);

} // namespace vi::briefing
