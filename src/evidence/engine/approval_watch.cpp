#include "evidence/engine/approval_watch.hpp"

#include "annotation/requests.hpp"
#include "evidence/engine/asked_targets.hpp"
#include "evidence/engine/request_judge.hpp"
#include "store/tables/annotations.hpp"
#include "store/tables/approvals.hpp"
#include "util/crypto.hpp"

#include <algorithm>

namespace vi::evidence {
namespace {

using annotation::Annotation;
using resolution::NodeIndex;

/// The evidence of the Annotations on the same page that may have asked for a change since.
std::vector<Evidence> asked_since(PassTools& tools, const Approval& approval,
                                  const Annotation& approved,
                                  const std::vector<Annotation>& annotations) {
  std::vector<Evidence> asked;
  auto transaction = tools.store.begin();
  for (const auto& annotation : annotations) {
    const bool is_wanted =
        !annotation.lifecycle.is_closed() ||
        (annotation.lifecycle.state() == annotation::State::approved &&
         store::find_approval(transaction, annotation.id).value_or(Approval()).revision !=
             approval.revision &&
         annotation.updated_at >= approval.at);
    if (!annotation.envelope_id || !is_wanted || annotation.id == approved.id ||
        page_of(annotation.subject.route) != page_of(approved.subject.route)) {
      continue;
    }
    for (const auto& pointed : annotation.subject.targets) {
      if (auto evidence =
              store::find_evidence(transaction, tools.session_id, pointed.target.target_id)) {
        asked.push_back(std::move(*evidence));
      }
    }
  }
  return asked;
}

/// The changes to an approved target that no later note asked for. A note on the target, or on
/// something around it, may ask for anything. A note on a part accounts for that part.
std::vector<Change> unasked_changes(PassTools& tools, const Evidence& evidence,
                                    const std::vector<Evidence>& asked) {
  auto& records = tools.records;
  const auto& resolution = evidence.resolution.value();
  const auto& before = sighting_for(evidence.baseline, resolution.witness).value();
  const auto& after = resolution.page.value();
  const auto targets = place_asked(records, asked, before.page.outline, after.outline);
  const auto& earlier = records.outline(before.page.outline);
  const auto own = parts_of(before.anchor);
  if (std::ranges::all_of(
          own, [&](NodeIndex part) { return any_holds(earlier, targets.before, part); })) {
    return {};
  }
  const bool has_asked_part = std::ranges::any_of(targets.before, [&](const Anchor& anchor) {
    return any_holds(earlier, {before.anchor}, parts_of(anchor).front());
  });
  if (!has_asked_part) {
    return resolution.outcome == Outcome::ambiguous
               ? std::vector{Change{"presence", "present", "not found for certain"}}
               : resolution.changes;
  }
  if (!resolution.anchor) {
    return {};
  }
  const auto& comparison = records.comparison(before.page.outline, after.outline);
  Attribution attribution(comparison, records.inputs_for(evidence.baseline, before, after));
  return comparison.changes(
      before.anchor, *resolution.anchor, [&](resolution::Site site, const Change& change) {
        const bool follows_asked_part =
            change.property == "size" && site.pair.before != resolution::k_no_node &&
            std::ranges::any_of(targets.before, [&](const Anchor& anchor) {
              return holds(earlier, site.pair.before, anchor.element());
            });
        return follows_asked_part || any_holds(earlier, targets.before, site.pair.before) ||
               any_holds(records.outline(after.outline), targets.after, site.pair.after) ||
               attribution.cause_of(site, change) != Cause::edit;
      });
}

bool is_undisturbed(const WatchedTarget& watched, const TargetResolution& resolution) {
  return resolution.certainty == Certainty::sure && !resolution.is_provisional &&
         (watched.is_absent ? resolution.outcome == Outcome::deleted : resolution.changed == false);
}

/// The evidence with only the changes that nobody asked for. Nothing if there are none.
std::optional<Evidence> regressed_evidence(PassTools& tools, const WatchedTarget& watched,
                                           const annotation::PointedTarget& as_noted,
                                           Evidence evidence,
                                           const std::function<std::vector<Evidence>()>& asked) {
  auto& resolution = evidence.resolution.value();
  if (watched.is_absent) {
    const auto as_pointed_at = std::exchange(evidence.baseline.picture, {});
    resolution.after = resolution.edited ? resolution.after : as_pointed_at;
    resolution.changes = {{"presence", "removed", "back again"}};
    evidence.baseline.no_picture = Reason{Reason::Kind::not_shown, "It had been removed."};
    return resolution.outcome == Outcome::matched ? std::optional(evidence) : std::nullopt;
  }
  if (!resolution.changed && !resolution.possible_changes.empty()) {
    resolution.changes = resolution.possible_changes;
    // Data would hardly go back to the very words that the note was about.
    if (resolution.now && resolution.now->description.words == as_noted.description.words &&
        as_noted.description.words != watched.pointed.description.words) {
      resolution.changed = true;
      resolution.reason.reset();
    }
  } else if (resolution.changed != true && (resolution.outcome != Outcome::ambiguous ||
                                            resolution.certainty != Certainty::sure)) {
    return std::nullopt;
  }
  resolution.changes = unasked_changes(tools, evidence, asked());
  return resolution.changes.empty() ? std::nullopt : std::optional(evidence);
}

/// The requests that were met when the Annotation was approved and are unmet now, as changes. A
/// later note on one of its targets may have asked for that.
std::vector<Change> failed_requests(PassTools& tools, const Annotation& annotation,
                                    const std::vector<const Evidence*>& evidence,
                                    const std::set<std::string>& current_archives,
                                    const std::function<std::vector<Evidence>()>& asked) {
  using annotation::RequestStatus;
  const auto then =
      judge_requests(tools.records, annotation.subject, evidence, Moment::pointing, {});
  const auto now =
      judge_requests(tools.records, annotation.subject, evidence, Moment::now, current_archives);
  std::vector<Change> changes;
  for (std::size_t at = 0; at < now.size(); ++at) {
    if (then[at].status == RequestStatus::met && now[at].status == RequestStatus::unmet) {
      changes.push_back({"request", "met", now[at].reason.value_or(now[at].actual), now[at].text});
    }
  }
  const auto is_asked_about = [&](const Evidence* one) {
    const auto& resolution = one->resolution;
    if (!resolution || !resolution->page || !resolution->anchor) {
      return false;
    }
    const auto& page = resolution->page->outline;
    return any_holds(tools.records.outline(page),
                     place_asked(tools.records, asked(), page, page).after,
                     resolution->anchor->element());
  };
  return !changes.empty() && std::ranges::any_of(evidence, is_asked_about) ? std::vector<Change>()
                                                                           : changes;
}

/// The record by which a target is watched from now on. Nothing while its place is not known.
std::optional<WatchedTarget> record_of(store::Transaction& transaction,
                                       const std::string& session_id, const TrackedTarget& target) {
  const auto& resolution = target.evidence.resolution.value();
  if (resolution.outcome == Outcome::deleted || resolution.has_reason(Reason::Kind::absent)) {
    return WatchedTarget{target.pointed, target.revision, true, true};
  }
  auto renewed = renew(target.evidence);
  if (!resolution.edited && target.still) {
    renewed = {target.pointed, *target.still};
    renewed->pointed.target.target_id = util::random_id("tgt");
    store::save_evidence(transaction, session_id,
                         {renewed->pointed.target.target_id, target.evidence.baseline});
  }
  if (!renewed) {
    return std::nullopt;
  }
  store::add_still(transaction, session_id, renewed->pointed.target.target_id, renewed->still);
  return WatchedTarget{renewed->pointed, resolution.revision, true};
}

} // namespace

ApprovalWatch::ApprovalWatch(PassTools& tools, std::vector<Approval> approvals,
                             TrackedTargets& targets)
    : m_targets(targets) {
  auto transaction = tools.store.begin();
  for (auto& approval : approvals) {
    if (tools.memory.undisturbed[approval.annotation_id] == approval.at) {
      continue;
    }
    auto annotation =
        store::find_annotation(transaction, approval.annotation_id).value_or(Annotation());
    for (const auto& watched : approval.targets) {
      targets.track(transaction, annotation, watched.pointed, watched.revision);
    }
    m_watched.push_back({std::move(approval), std::move(annotation)});
  }
}

bool ApprovalWatch::record(PassTools& tools, const std::set<std::string>& current_archives) {
  bool has_recorded = false;
  for (auto& [approval, annotation] : m_watched) {
    for (auto& watched : approval.targets) {
      const auto* target = m_targets.find(watched.pointed.target.target_id);
      const auto& resolution = target->evidence.resolution;
      if (watched.is_recorded || !resolution || resolution->is_provisional ||
          (resolution->revision != approval.revision &&
           !current_archives.contains(resolution->archive))) {
        continue;
      }
      auto transaction = tools.store.begin();
      // The person may have approved the Annotation anew meanwhile.
      const bool stands =
          store::find_approval(transaction, approval.annotation_id).value_or(Approval()).at ==
          approval.at;
      if (const auto record =
              stands ? record_of(transaction, tools.session_id, *target) : std::nullopt) {
        watched = *record;
        store::save_approval(transaction, tools.session_id, approval);
        m_targets.track(transaction, annotation, watched.pointed, watched.revision);
        transaction.commit();
        has_recorded = true;
      }
    }
  }
  return has_recorded;
}

std::vector<Regression> ApprovalWatch::regressions(PassTools& tools,
                                                   const std::vector<Annotation>& annotations,
                                                   const std::set<std::string>& current_archives) {
  std::vector<Regression> regressions;
  for (const auto& [approval, annotation] : m_watched) {
    Regression regression{annotation.id, annotation.number, annotation.note};
    const auto asked = [&, &own = approval, &approved = annotation] {
      return asked_since(tools, own, approved, annotations);
    };
    bool is_settled = true;
    std::vector<const Evidence*> recorded;
    for (std::size_t at = 0; at < approval.targets.size(); ++at) {
      const auto& watched = approval.targets[at];
      const auto& evidence = m_targets.find(watched.pointed.target.target_id)->evidence;
      const auto& resolution = evidence.resolution;
      if (!watched.is_recorded || !resolution || !current_archives.contains(resolution->archive)) {
        is_settled = false;
        continue;
      }
      recorded.push_back(&evidence);
      is_settled = is_settled && is_undisturbed(watched, *resolution);
      if (auto regressed = regressed_evidence(tools, watched, annotation.subject.targets.at(at),
                                              evidence, asked)) {
        regression.targets.push_back({watched.pointed, std::move(*regressed)});
      }
    }
    // A request can fail with no change to its targets, as when one is pushed out of line.
    if (has_requests(annotation.subject) && recorded.size() == approval.targets.size() &&
        regression.targets.empty()) {
      if (auto changes = failed_requests(tools, annotation, recorded, current_archives, asked);
          !changes.empty()) {
        is_settled = false;
        regression.targets.push_back({approval.targets.front().pointed, *recorded.front()});
        auto& resolution = regression.targets.back().evidence.resolution.value();
        resolution.changed = true;
        resolution.reason.reset();
        resolution.changes = std::move(changes);
      }
    }
    if (is_settled) {
      tools.memory.undisturbed[annotation.id] = approval.at;
    }
    if (!regression.targets.empty()) {
      regressions.push_back(std::move(regression));
    }
  }
  std::ranges::sort(regressions, {}, &Regression::number);
  return regressions;
}

void watch_approval(store::Transaction& transaction, const Annotation& annotation,
                    const std::string& revision, bool is_new) {
  auto approval =
      store::find_approval(transaction, annotation.id).value_or(Approval{annotation.id});
  if (is_new || approval.targets.empty()) {
    approval.targets.clear();
    for (const auto& pointed : annotation.subject.targets) {
      approval.targets.push_back({pointed, annotation.subject.revision});
    }
  }
  for (auto& watched : approval.targets) {
    watched.is_recorded = false;
  }
  approval.revision = revision;
  approval.at = util::now();
  store::save_approval(transaction, annotation.session_id, approval);
}

} // namespace vi::evidence
