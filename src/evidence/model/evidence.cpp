#include "evidence/model/evidence.hpp"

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
  object.field("root", state.root);
  object.field("peers", state.peers);
}

void describe(json::Object& object, PageRecord& page) {
  object.field("outline", page.outline);
  object.field("survey", page.survey);
  object.field("still", page.still);
}

void describe(json::Object& object, Sighting& sighting) {
  object.field("page", sighting.page);
  object.field("anchor", sighting.anchor);
  object.field("appearance", sighting.appearance);
  object.defaulted("breakages", sighting.breakages);
}

void describe(json::Object& object, Loads& loads) {
  object.field("first", loads.first);
  object.field("second", loads.second);
  object.defaulted("areLater", loads.are_later);
  object.field("inTab", loads.in_tab);
  object.field("settings", loads.settings);
  object.field("failures", loads.failures);
}

void describe(json::Object& object, Candidate& candidate) {
  object.field("selector", candidate.selector);
  object.field("label", candidate.label);
  object.field("target", candidate.target);
  object.field("picture", candidate.picture);
}

void describe(json::Object& object, TargetResolution& resolution) {
  object.field("archive", resolution.archive);
  object.field("revision", resolution.revision);
  object.field("edited", resolution.edited);
  object.field("outcome", resolution.outcome);
  object.field("reason", resolution.reason);
  object.defaulted("witness", resolution.witness);
  object.defaulted("certainty", resolution.certainty);
  object.defaulted("seenAt", resolution.seen_at);
  object.field("isProvisional", resolution.is_provisional);
  object.field("chosen", resolution.chosen);
  object.field("page", resolution.page);
  object.field("paths", resolution.paths);
  object.field("anchor", resolution.anchor);
  object.field("selector", resolution.selector);
  object.field("now", resolution.now);
  object.field("styles", resolution.styles);
  object.field("candidates", resolution.candidates);
  object.field("changed", resolution.changed);
  object.field("changes", resolution.changes);
  object.defaulted("possibleChanges", resolution.possible_changes);
  object.field("after", resolution.after);
  object.field("before", resolution.before);
  object.field("caption", resolution.caption);
  object.defaulted("breakages", resolution.breakages);
}

void describe(json::Object& object, Baseline& baseline) {
  object.defaulted("progress", baseline.progress);
  object.field("archive", baseline.archive);
  object.field("still", baseline.still);
  object.defaulted("conditions", baseline.conditions);
  object.defaulted("rootActs", baseline.root_acts);
  object.defaulted("takenAt", baseline.taken_at);
  object.field("paths", baseline.paths);
  object.field("originsMark", baseline.origins_mark);
  object.field("picture", baseline.picture);
  object.field("noPicture", baseline.no_picture);
  object.field("caption", baseline.caption);
  object.defaulted("gaps", baseline.gaps);
  object.field("styles", baseline.styles);
  object.field("traced", baseline.traced);
  object.field("seen", baseline.seen);
  object.defaulted("state", baseline.state);
  object.field("loaded", baseline.loaded);
  object.defaulted("isReproduced", baseline.is_reproduced);
  object.defaulted("loadsInTab", baseline.loads_in_tab);
  object.defaulted("loads", baseline.loads);
}

void describe(json::Object& object, Evidence& evidence) {
  object.field("targetId", evidence.target_id);
  object.field("baseline", evidence.baseline);
  object.field("trail", evidence.trail);
  object.field("finding", evidence.resolution);
  object.field("choiceId", evidence.choice_id);
}

} // namespace vi::evidence
