#include "evidence/engine/request_judge.hpp"

#include "annotation/requests.hpp"
#include "evidence/measuring/wanted_layout.hpp"
#include "util/lists.hpp"
#include "util/system/log.hpp"
#include <algorithm>
#include <fmt/core.h>

namespace vi::evidence {
namespace {

using annotation::RequestStatus;
using resolution::NodeIndex;
using Kind = Reason::Kind;

/// Where a target is on a page that shows it as the person saw it, or else why that is not known.
struct Whereabouts {
  std::optional<Place> place;
  std::string reason;
  /// Set if it has certainly been deleted: the page that lacks it.
  std::optional<std::string> gone_from;
  /// The app may not have taken up the edit yet.
  bool is_provisional = false;
};

/// Whether the witness showed the target under the note's own conditions and in its state.
bool is_faithful(const TargetResolution& resolution) {
  const auto doubts_only_change = [&](Kind kind) {
    return resolution.has_reason(kind);
  };
  return resolution.certainty == Certainty::sure ||
         (resolution.certainty == Certainty::found &&
          std::ranges::any_of(
              std::array{Kind::changes_by_itself, Kind::not_copied, Kind::other_data},
              doubts_only_change));
}

const std::optional<Sighting>& as_pointed_at(const Baseline& baseline) {
  return baseline.seen ? baseline.seen : baseline.loaded;
}

Whereabouts whereabouts_of(const Evidence& evidence, Moment moment,
                           const std::set<std::string>& current_archives) {
  const auto& resolution = evidence.resolution;
  if (moment == Moment::now && (!resolution || !current_archives.contains(resolution->archive))) {
    return {.reason = words_for(Reason{Kind::still_looking})};
  }
  if (moment == Moment::pointing || (!resolution->edited && resolution->outcome)) {
    const auto& sighting = as_pointed_at(evidence.baseline);
    return sighting ? Whereabouts{sighting->place()}
                    : Whereabouts{.reason = words_for(evidence.baseline.no_picture.value_or(
                                      Reason{Kind::still_looking}))};
  }
  if (resolution->outcome == Outcome::ambiguous) {
    return {.reason = "its target is Ambiguous, and only the person can pick it"};
  }
  if (!is_faithful(*resolution) || !resolution->page) {
    return {
        .reason =
            resolution->reason
                ? words_for(*resolution->reason)
                : "its target has not been seen under the note's own conditions since the edit"};
  }
  if (!resolution->anchor) {
    return {.reason = "its target is no longer on the page",
            .gone_from = resolution->page->outline};
  }
  return {.place = Place{resolution->page->outline, *resolution->anchor},
          .is_provisional = resolution->is_provisional};
}

/// Measures an adjustment on the others that were like the target, in the page `now`.
Measured measure_others(Records& records, const Sighting& before, const std::string& now,
                        const annotation::Adjustment& adjustment) {
  const auto others = others_like(records.outline(before.page.outline), before.anchor.element());
  std::vector<Measured> unmet;
  std::size_t unknown = 0;
  for (const auto node : others) {
    const auto location = now == before.page.outline
                              ? resolution::Location{Outcome::matched, Anchor{.node = node}}
                              : records.comparison(before.page.outline, now).locate({.node = node});
    if (!location.anchor) {
      unknown += location.outcome == Outcome::deleted ? 0 : 1;
    } else if (auto one =
                   measure_adjustment(records.outline(now), location.anchor->element(), adjustment);
               one.status == RequestStatus::unmet) {
      unmet.push_back(std::move(one));
    } else {
      unknown += one.status == RequestStatus::unknown ? 1 : 0;
    }
  }
  if (!unmet.empty()) {
    return {RequestStatus::unmet, unmet.front().actual,
            fmt::format("met on the target, but not on {} of the {} like it", unmet.size(),
                        others.size())};
  }
  return unknown == 0 ? Measured{RequestStatus::met}
                      : Measured{RequestStatus::unknown, "",
                                 fmt::format("{} of the {} like it could not be measured", unknown,
                                             others.size())};
}

Measured judge(Records& records, const annotation::Adjustment& adjustment, const Whereabouts& where,
               const Baseline& baseline) {
  Measured measured{RequestStatus::unknown, "", where.reason};
  if (where.place) {
    measured = measure_adjustment(records.outline(where.place->outline),
                                  where.place->anchor.element(), adjustment);
  } else if (where.gone_from && adjustment.property == "presence") {
    measured = {RequestStatus::met, "removed"};
  }
  const auto& before = as_pointed_at(baseline);
  if (measured.status == RequestStatus::met && adjustment.is_for_all == true && before) {
    const auto others = measure_others(
        records, *before, where.place ? where.place->outline : where.gone_from.value_or(""),
        adjustment);
    return others.status == RequestStatus::met ? measured : others;
  }
  return measured;
}

/// The targets may have been judged by different witnesses, so all are measured in the reference's.
Measured judge(Records& records, const annotation::Relation& relation,
               const std::vector<Whereabouts>& all) {
  if (const auto lost =
          std::ranges::find_if(all, [](const Whereabouts& one) { return !one.place; });
      lost != all.end()) {
    return {RequestStatus::unknown, "", lost->reason};
  }
  const auto page = all.back().place.value().outline;
  std::vector<NodeIndex> nodes;
  for (const auto& one : all) {
    const auto anchor = records.translate(one.place.value(), page);
    if (!anchor) {
      return {RequestStatus::unknown, "", "its targets have not been seen together"};
    }
    nodes.push_back(anchor->element());
  }
  return measure_relation(records.outline(page), nodes, relation);
}

/// Draws the target as it was pointed at, with the adjustments that name it.
std::optional<std::string> wanted_picture(PassTools& tools, const TrackedTarget& target,
                                          const std::vector<annotation::Adjustment>& adjustments) {
  const auto& baseline = target.evidence.baseline;
  const auto& sighting = as_pointed_at(baseline);
  const auto key = json::encode(adjustments);
  auto& known = tools.memory.wanted_pictures;
  if (sighting && sighting->page.still && !known.contains(key)) {
    try {
      const auto drawn = tools.renderer.draw(baseline.archive.value_or(""), target.settings(),
                                             *sighting->page.still);
      const auto anchor = tools.records.translate(sighting->place(), drawn->page.outline);
      known[key] =
          anchor ? tools.renderer.adjusted_picture(*drawn, *anchor, adjustments) : std::nullopt;
    } catch (const util::Failure& failure) {
      // The values matter more than their picture.
      util::log::error(failure.what());
    }
  }
  return known.contains(key) ? known.at(key) : std::nullopt;
}

} // namespace

std::vector<annotation::JudgedRequest>
judge_requests(Records& records, const annotation::Subject& subject,
               const std::vector<const Evidence*>& evidence, Moment moment,
               const std::set<std::string>& current_archives) {
  auto requests = unjudged_requests(subject, "");
  auto next = requests.begin();
  const auto evidence_on = [&](const std::string& id) -> const Evidence& {
    return *evidence.at(index_of_target(subject, id).value());
  };
  const auto take = [&](Measured measured, bool is_provisional) {
    if (is_provisional && measured.status == RequestStatus::unmet) {
      measured = {RequestStatus::unknown, "", words_for(Reason{Kind::still_looking})};
    }
    next->status = measured.status;
    next->actual = std::move(measured.actual);
    next->reason = std::move(measured.reason);
    ++next;
  };
  for (const auto& adjustment : util::items_of(subject.adjustments)) {
    const auto& own = evidence_on(adjustment.target_id);
    const auto where = whereabouts_of(own, moment, current_archives);
    take(judge(records, adjustment, where, own.baseline), where.is_provisional);
  }
  for (const auto& relation : util::items_of(subject.relations)) {
    std::vector<Whereabouts> all;
    std::ranges::transform(relation.target_ids, std::back_inserter(all),
                           [&](const std::string& id) {
                             return whereabouts_of(evidence_on(id), moment, current_archives);
                           });
    take(judge(records, relation, all), std::ranges::all_of(all, &Whereabouts::is_provisional));
  }
  return requests;
}

std::map<std::string, JudgedRequests>
judge_tracked_requests(PassTools& tools, TrackedTargets& targets,
                       const std::vector<annotation::Annotation>& annotations,
                       const std::set<std::string>& current_archives) {
  std::map<std::string, JudgedRequests> judged;
  for (const auto& annotation : annotations) {
    const auto& subject = annotation.subject;
    if (!has_requests(subject) || annotation.lifecycle.state() == annotation::State::draft) {
      continue;
    }
    std::vector<const Evidence*> evidence;
    std::ranges::transform(subject.targets, std::back_inserter(evidence), [&](const auto& pointed) {
      return &targets.find(pointed.target.target_id)->evidence;
    });
    auto& own = judged[annotation.id];
    own.requests = judge_requests(tools.records, subject, evidence, Moment::now, current_archives);
    if (const auto& adjustments = subject.adjustments; adjustments && !adjustments->empty()) {
      own.wanted_picture =
          wanted_picture(tools, *targets.find(adjustments->front().target_id), *adjustments);
    }
  }
  return judged;
}

} // namespace vi::evidence
