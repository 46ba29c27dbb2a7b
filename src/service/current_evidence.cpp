#include "service/current_evidence.hpp"

#include "annotation/source_context.hpp"
#include "store/evidence.hpp"
#include "util/crypto.hpp"
#include "util/text.hpp"

#include <algorithm>

namespace vi::service {
namespace {

using evidence::Evidence;
using evidence::Finding;

constexpr std::size_t k_most_breakages = 4;
constexpr const char* k_still_looking = "The browser is still looking. Ask again in a moment.";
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

} // namespace

Present await_present(Context& context, const std::string& session_id,
                      std::chrono::steady_clock::time_point deadline, Errand errand) {
  context.examiner.await(session_id, std::move(errand), deadline);
  const auto state = context.pages.serve(session_id).watcher->refresh();
  return {state.problem ? Examined() : context.examiner.examined(session_id, state.content),
          state.problem};
}

std::vector<Evidence> evidence_on(store::Transaction& transaction,
                                  const annotation::Annotation& annotation,
                                  const Present& present) {
  std::vector<Evidence> all;
  for (const auto& pointed : annotation.subject.targets) {
    const auto& id = pointed.target.target_id;
    auto evidence = store::find_evidence(transaction, annotation.session_id, id)
                        .value_or(Evidence{id, {.no_picture = k_still_drawing}});
    auto& finding = evidence.finding;
    if (!finding || !present.examined.current_archives.contains(finding->archive)) {
      finding = Finding{.reason = present.problem.value_or(k_still_looking)};
    }
    all.push_back(std::move(evidence));
  }
  return all;
}

std::optional<bool> has_changed(const std::vector<Evidence>& evidence) {
  const auto says = [](bool changed) {
    return [changed](const Evidence& each) {
      return each.finding && each.finding->changed == changed;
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
    if (!each.finding) {
      continue;
    }
    for (const auto& breakage : each.finding->breakages) {
      if (breakages.size() < k_most_breakages && std::ranges::count(breakages, breakage) == 0) {
        breakages.push_back(breakage);
      }
    }
  }
  return breakages.empty() ? ""
                           : "BROKEN as the page loads, which the person is also told:\n  " +
                                 util::join(breakages, "\n  ") + "\n";
}

void describe(json::Object& object, Resolution& resolution) {
  auto& evidence = resolution.evidence;
  auto finding = evidence.finding.value_or(Finding());
  std::vector<NamedCandidate> candidates;
  candidates.reserve(finding.candidates.size());
  for (const auto& candidate : finding.candidates) {
    candidates.push_back({candidate.selector, candidate.label});
  }
  object.field("targetId", evidence.target_id);
  object.nullable("resolution", finding.outcome);
  object.field("reason", finding.reason);
  object.nullable("selector", finding.selector);
  object.field("candidates", candidates);
  object.nullable("changed", finding.changed);
  object.field("changes", finding.changes);
  if (auto& now = finding.now) {
    object.field("path", now->path);
    object.field("provenanceConfidence", now->target.provenance_confidence);
    object.field("sourceProvenance", now->target.source_provenance);
    auto source = annotation::published_context(*now);
    object.field("source", source);
    object.field("styles", finding.edited ? finding.styles : evidence.baseline.styles);
  }
  if (!finding.breakages.empty()) {
    object.field("breakages", finding.breakages);
  }
  object.field("noPicture", evidence.baseline.no_picture);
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
                                  const Present& present) {
  auto renewed = annotation.subject;
  renewed.targets.clear();
  std::vector<store::Still> stills;
  for (const auto& evidence : evidence_on(transaction, annotation, present)) {
    const auto& finding = evidence.finding;
    // Relationships name the old ids.
    if (!finding || !finding->edited || !finding->now || renewed.relationships) {
      return annotation.subject;
    }
    renewed.revision = finding->revision;
    renewed.targets.push_back(*finding->now);
    renewed.targets.back().target.target_id = util::random_id("tgt");
    stills.push_back({finding->glimpse, finding->archive, finding->revision, evidence.baseline.dark,
                      finding->paths});
  }
  for (std::size_t index = 0; index < stills.size(); ++index) {
    const auto& id = renewed.targets[index].target.target_id;
    store::add_still(transaction, annotation.session_id, id, stills[index]);
  }
  return renewed;
}

} // namespace vi::service
