#include "evidence/evidence.hpp"

namespace vi::evidence {

void describe(json::Object& object, Place& place) {
  object.field("outline", place.outline);
  object.field("anchor", place.anchor);
}

void describe(json::Object& object, Trail& trail) {
  object.field("place", trail.place);
  object.field("strength", trail.strength);
  object.field("chosen", trail.chosen);
  object.field("broken", trail.broken);
}

void describe(json::Object& object, TabState& state) {
  object.field("place", state.place);
  object.field("root", state.root);
  object.field("peers", state.peers);
  object.field("isTouched", state.is_touched);
}

void describe(json::Object& object, Candidate& candidate) {
  object.field("selector", candidate.selector);
  object.field("label", candidate.label);
  object.field("target", candidate.target);
  object.field("picture", candidate.picture);
}

void describe(json::Object& object, Finding& finding) {
  object.field("archive", finding.archive);
  object.field("revision", finding.revision);
  object.field("edited", finding.edited);
  object.field("outcome", finding.outcome);
  object.field("reason", finding.reason);
  object.field("awaitsState", finding.awaits_state);
  object.field("isProvisional", finding.is_provisional);
  object.field("failed", finding.failed);
  object.field("chosen", finding.chosen);
  object.field("outline", finding.outline);
  object.field("glimpse", finding.glimpse);
  object.field("paths", finding.paths);
  object.field("anchor", finding.anchor);
  object.field("selector", finding.selector);
  object.field("now", finding.now);
  object.field("styles", finding.styles);
  object.field("candidates", finding.candidates);
  object.field("changed", finding.changed);
  object.field("changes", finding.changes);
  object.field("after", finding.after);
  object.defaulted("breakages", finding.breakages);
}

void describe(json::Object& object, Baseline& baseline) {
  object.field("archive", baseline.archive);
  object.field("still", baseline.still);
  object.field("dark", baseline.dark);
  object.field("paths", baseline.paths);
  object.field("originsMark", baseline.origins_mark);
  object.field("failed", baseline.failed);
  object.field("picture", baseline.picture);
  object.field("noPicture", baseline.no_picture);
  object.field("styles", baseline.styles);
  object.field("place", baseline.place);
  object.field("isOnlyInTab", baseline.is_only_in_tab);
  object.field("inTab", baseline.in_tab);
  object.field("differsFromStill", baseline.differs_from_still);
  object.field("failures", baseline.failures);
  object.defaulted("breakages", baseline.breakages);
}

void describe(json::Object& object, Evidence& evidence) {
  object.field("targetId", evidence.target_id);
  object.field("baseline", evidence.baseline);
  object.field("trail", evidence.trail);
  object.field("finding", evidence.finding);
  object.field("choiceId", evidence.choice_id);
}

} // namespace vi::evidence
