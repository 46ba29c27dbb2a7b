#include "evidence/engine/current_evidence.hpp"

#include "annotation/source_context.hpp"
#include "evidence/engine/tracked_target.hpp"
#include "store/tables/evidence.hpp"
#include "util/crypto.hpp"
#include "util/text.hpp"

#include "annotation/requests.hpp"
#include "util/lists.hpp"
#include <algorithm>

namespace vi::evidence {
namespace {

constexpr std::size_t k_most_breakages = 4;
constexpr const char* k_still_drawing = "It is still being drawn: get_intent_status gives it.";

/// A candidate, as the tools' JSON has it.
struct NamedCandidate {
  std::string selector;
  std::string label;
};

void describe(json::Object& object, NamedCandidate& candidate) {
  object.field("selector", candidate.selector);
  object.field("label", candidate.label);
}

/// The reason to give for a target that has not been looked for in the present files.
Reason why_not_yet(const CurrentEvidence& current) {
  if (const auto& problem = current.problem ? current.problem : current.state.problem) {
    return {Reason::Kind::failure, *problem};
  }
  return {current.state.requests.empty() ? Reason::Kind::still_looking : Reason::Kind::awaits_tab};
}

void rename_in_requests(annotation::Subject& subject, const std::string& from,
                        const std::string& to) {
  if (subject.adjustments) {
    for (auto& adjustment : *subject.adjustments) {
      adjustment.target_id = adjustment.target_id == from ? to : adjustment.target_id;
    }
  }
  if (subject.relations) {
    for (auto& relation : *subject.relations) {
      std::ranges::replace(relation.target_ids, from, to);
    }
  }
}

} // namespace

std::vector<annotation::JudgedRequest> requests_of(const annotation::Annotation& annotation,
                                                   const CurrentEvidence& current) {
  const auto found = current.state.judged.find(annotation.id);
  return found == current.state.judged.end()
             ? unjudged_requests(annotation.subject, words_for(why_not_yet(current)))
             : found->second.requests;
}

std::vector<Evidence> evidence_on(store::Transaction& transaction,
                                  const annotation::Annotation& annotation,
                                  const CurrentEvidence& current) {
  std::vector<Evidence> all;
  for (const auto& pointed : annotation.subject.targets) {
    const auto& id = pointed.target.target_id;
    auto evidence =
        store::find_evidence(transaction, annotation.session_id, id).value_or(Evidence{id});
    auto& baseline = evidence.baseline;
    if (!baseline.picture && !baseline.no_picture) {
      const auto& problem = current.state.problem;
      baseline.no_picture = {Reason::Kind::failure, problem.value_or(k_still_drawing)};
    }
    auto& resolution = evidence.resolution;
    if (!resolution || !current.state.current_archives.contains(resolution->archive)) {
      resolution = TargetResolution{.edited = annotation.subject.revision != current.revision,
                                    .reason = why_not_yet(current)};
    }
    all.push_back(std::move(evidence));
  }
  return all;
}

std::optional<bool> has_changed(const std::vector<Evidence>& evidence) {
  const auto says = [](bool changed) {
    return [changed](const Evidence& each) {
      return each.resolution && each.resolution->changed == changed;
    };
  };
  if (std::ranges::any_of(evidence, says(true))) {
    return true;
  }
  return std::ranges::all_of(evidence, says(false)) ? std::optional(false) : std::nullopt;
}

std::string breakage_lines(const std::vector<Evidence>& evidence) {
  std::vector<std::string> breakages;
  for (const auto& each : evidence) {
    if (!each.resolution) {
      continue;
    }
    for (const auto& breakage : each.resolution->breakages) {
      if (breakages.size() < k_most_breakages && !util::contains(breakages, breakage)) {
        breakages.push_back(breakage);
      }
    }
  }
  return breakages.empty() ? ""
                           : "BROKEN since the edit, which the person is also told:\n  " +
                                 util::join(breakages, "\n  ") + "\n";
}

void describe(json::Object& object, Resolution& resolution) {
  auto& evidence = resolution.evidence;
  auto found = evidence.resolution.value_or(TargetResolution());
  auto reason = words_if_any(found.reason);
  auto no_picture = words_if_any(evidence.baseline.no_picture);
  std::vector<NamedCandidate> candidates;
  candidates.reserve(found.candidates.size());
  for (const auto& candidate : found.candidates) {
    candidates.push_back({candidate.selector, candidate.label});
  }
  object.field("targetId", evidence.target_id);
  object.nullable("resolution", found.outcome);
  object.field("reason", reason);
  object.nullable("selector", found.selector);
  object.field("candidates", candidates);
  object.nullable("changed", found.changed);
  object.field("changes", found.changes);
  if (auto& now = found.now) {
    object.field("path", now->path);
    object.field("provenanceConfidence", now->target.provenance_confidence);
    object.field("sourceProvenance", now->target.source_provenance);
    using Uses = std::vector<annotation::UsedAt>;
    auto source = annotation::published_context(*now);
    auto used_at = source ? source->used_at.value_or(Uses()) : Uses();
    object.field("usedAt", used_at);
    object.field("source", source);
    object.field("styles", found.edited ? found.styles : evidence.baseline.styles);
  }
  if (found.has_reason(Reason::Kind::broken) && found.breakages.empty()) {
    found.breakages = {reason.value_or("")};
  }
  if (!found.breakages.empty()) {
    object.field("breakages", found.breakages);
  }
  object.field("noPicture", no_picture);
  object.field("caption", found.caption ? found.caption : evidence.baseline.caption);
}

std::vector<Resolution> resolutions_of(std::vector<Evidence> evidence) {
  std::vector<Resolution> resolutions;
  resolutions.reserve(evidence.size());
  for (auto& each : evidence) {
    resolutions.push_back({std::move(each)});
  }
  return resolutions;
}

annotation::Subject renew_subject(store::Transaction& transaction,
                                  const annotation::Annotation& annotation,
                                  const CurrentEvidence& current) {
  auto renewed = annotation.subject;
  renewed.targets.clear();
  std::vector<store::Still> stills;
  for (const auto& evidence : evidence_on(transaction, annotation, current)) {
    auto target = renew(evidence);
    if (!target) {
      return annotation.subject;
    }
    renewed.revision = target->still.revision;
    renewed.targets.push_back(std::move(target->pointed));
    stills.push_back(std::move(target->still));
  }
  for (std::size_t index = 0; index < stills.size(); ++index) {
    const auto& id = renewed.targets[index].target.target_id;
    store::add_still(transaction, annotation.session_id, id, stills[index]);
    rename_in_requests(renewed, annotation.subject.targets[index].target.target_id, id);
  }
  return renewed;
}

} // namespace vi::evidence
