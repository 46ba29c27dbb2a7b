#pragma once

// What a check gives its caller. docs/checks.md documents the fields.

#include "check/model/look.hpp"
#include "check/model/opinions.hpp"

namespace vi::check {

enum class Verdict { pass, warn, fail };

constexpr auto names_of(Verdict /*unused*/) {
  return std::array{"pass", "warn", "fail"};
}

enum class NextAction { done, review, revise };

constexpr auto names_of(NextAction /*unused*/) {
  return std::array{"done", "review", "revise"};
}

struct Handoff {
  Verdict perceived = Verdict::pass;
  NextAction next_action = NextAction::done;
  std::optional<bool> matches_intent;
  std::string summary;
  std::vector<std::string> todo;
  std::vector<std::string> open_questions;
  std::string artifact;
  /// Stands for the artifact in a later `POST /handoff`. Only the service gives one.
  std::optional<std::string> artifact_id;
  /// The model whose opinions are among the open questions.
  std::optional<std::string> model;
};

struct ReportedFinding : Finding {
  /// For a sweep's finding: the path of a picture from inside its range.
  std::optional<std::string> picture;
};

struct Image {
  std::string label;
  std::string path;
  std::int64_t width = 0;
  std::int64_t height = 0;
  /// Indexes of the findings that are marked on the image.
  std::vector<std::int64_t> findings;
};

struct Report {
  Mode mode = Mode::page;
  Verdict verdict = Verdict::pass;
  /// What was looked at, such as "desktop 1440x900, mobile 390x844" or "12 slides".
  std::string checked;
  /// For a page, a sentence on the widths that were not tried.
  std::optional<std::string> not_tried;
  /// False if there may be errors that blocking or the time limit kept from being established.
  bool conclusive = true;
  std::vector<ReportedFinding> findings;
  std::vector<GradedClaim> claims;
  /// Sentences on the adjustments and relations that the person asked for, and that are unmet.
  std::vector<std::string> unmet_requests;
  /// The open questions that are neither a warning nor a claim.
  std::vector<std::string> unconfirmed;
  std::optional<Progress> since_last_look;
  std::vector<Image> images;
  /// Both are set only if a judge was asked for. Nothing above depends on them.
  std::optional<std::vector<Opinion>> opinions;
  std::optional<Judging> judge;
  Handoff handoff;
};

/// Whether any finding is at least as severe as `severity`. An unmet must counts as an error, and
/// an unmet should as a warning.
bool reaches(const Report& report, Severity severity);

/// For `--fail-on`. An inconclusive check passes no gate.
bool fails_gate(const Report& report, Severity severity);

void describe(json::Object& object, Handoff& handoff);
void describe(json::Object& object, ReportedFinding& finding);
void describe(json::Object& object, GradedClaim& claim);
void describe(json::Object& object, Image& image);
void describe(json::Object& object, Report& report);

} // namespace vi::check
