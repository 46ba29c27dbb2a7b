#include "check/model/report.hpp"

#include "util/text.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace vi::check {
namespace {

constexpr const char* k_schema_version = "1.0";

void constant(json::Object& object, std::string_view key, std::string value) {
  object.field(key, value);
}

} // namespace

bool reaches(const Report& report, Severity severity) {
  const auto least = severity == Severity::error ? Importance::must : Importance::should;
  const auto is_severe = [&](const Finding& finding) {
    return finding.severity <= severity;
  };
  const auto is_unmet = [&](const GradedClaim& claim) {
    return claim.status == Standing::violated && claim.importance <= least;
  };
  return std::ranges::any_of(report.findings, is_severe) ||
         std::ranges::any_of(report.claims, is_unmet);
}

bool fails_gate(const Report& report, Severity severity) {
  return !report.conclusive || reaches(report, severity);
}

void describe(json::Object& object, Handoff& handoff) {
  constant(object, "schema_version", k_schema_version);
  object.field("perceived", handoff.perceived);
  object.field("next_action", handoff.next_action);
  object.nullable("matches_intent", handoff.matches_intent);
  object.field("summary", handoff.summary);
  object.field("todo", handoff.todo);
  object.field("open_questions", handoff.open_questions);
  object.field("artifact", handoff.artifact);
  object.field("artifact_id", handoff.artifact_id);
  constant(object, "backend", "chromium");
  object.nullable("model", handoff.model);
}

void describe(json::Object& object, ReportedFinding& finding) {
  describe(object, static_cast<Finding&>(finding));
  object.field("picture", finding.picture);
}

void describe(json::Object& object, GradedClaim& claim) {
  object.field("text", claim.text);
  object.field("importance", claim.importance);
  object.field("status", claim.status);
  object.field("evidence", claim.evidence);
}

void describe(json::Object& object, Image& image) {
  object.field("label", image.label);
  object.field("path", image.path);
  object.field("width", image.width);
  object.field("height", image.height);
  object.field("findings", image.findings);
}

void describe(json::Object& object, Report& report) {
  constant(object, "schema_version", k_schema_version);
  object.field("mode", report.mode);
  object.field("verdict", report.verdict);
  object.field("checked", report.checked);
  object.field("not_tried", report.not_tried);
  object.field("conclusive", report.conclusive);
  object.field("findings", report.findings);
  object.field("claims", report.claims);
  object.field("unmet_requests", report.unmet_requests);
  object.field("unconfirmed", report.unconfirmed);
  object.nullable("since_last_look", report.since_last_look);
  object.field("images", report.images);
  object.field("opinions", report.opinions);
  object.field("judge", report.judge);
  object.field("handoff", report.handoff);
}

} // namespace vi::check
