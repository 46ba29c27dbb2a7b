#include "review/evidence_view.hpp"

namespace vi::review {
namespace {

using Kind = evidence::Reason::Kind;

constexpr std::size_t k_most_listed = 50;

protocol::ResolutionView view_of_resolution(const evidence::TargetResolution& found) {
  protocol::ResolutionView view{
      .archive = found.archive,
      .edited = found.edited,
      .resolution = found.outcome,
      .reason = words_if_any(found.reason),
      .is_broken = found.has_reason(Kind::broken),
      .is_absent = found.has_reason(Kind::absent),
      .awaits_state = found.edited && found.certainty != evidence::Certainty::sure,
      .chosen = found.chosen,
      .now = found.now,
      .changed = found.changed,
      .changes = found.changes,
      .summary = found.changes.empty() ? std::nullopt : std::optional(summary_of(found.changes)),
      .after = found.after,
      .before = found.before,
      .caption = found.caption,
      .breakages = found.breakages};
  for (const auto& candidate : found.candidates) {
    view.candidates.push_back({candidate.label, candidate.target, candidate.picture});
  }
  return view;
}

protocol::ChangedElsewhere view_of_page(const evidence::SideEffects& page) {
  const auto listed = page.listed();
  protocol::ChangedElsewhere view{.route = page.route, .count = std::ssize(listed)};
  for (const auto& effect : std::span(listed).first(std::min(listed.size(), k_most_listed))) {
    view.changes.push_back({effect.change, summary_of(effect.change.changes), effect.width,
                            effect.key, effect.notice != evidence::SideEffect::Notice::unseen});
  }
  return view;
}

} // namespace

protocol::TargetEvidence view_of(const evidence::Evidence& evidence) {
  const auto& baseline = evidence.baseline;
  return {evidence.target_id,
          baseline.picture,
          words_if_any(baseline.no_picture),
          baseline.caption,
          baseline.archive,
          evidence.resolution ? std::optional(view_of_resolution(*evidence.resolution))
                              : std::nullopt};
}

protocol::SessionEvidence view_of(const evidence::EvidenceState& state,
                                  const std::vector<evidence::SideEffects>& pages) {
  protocol::SessionEvidence view{
      .current_archives = {state.current_archives.begin(), state.current_archives.end()},
      .awaited_pages = {state.awaited_pages.begin(), state.awaited_pages.end()},
      .problem = state.problem};
  for (const auto& page : pages) {
    if (auto changed = view_of_page(page); changed.count > 0) {
      view.changed_elsewhere.push_back(std::move(changed));
    }
  }
  for (const auto& regression : state.regressions) {
    view.regressions.push_back({regression.annotation_id, regression.number, regression.note});
    for (const auto& target : regression.targets) {
      view.regressions.back().targets.push_back({view_of(target.evidence), target.pointed});
    }
  }
  for (const auto& [annotation_id, judged] : state.judged) {
    view.judged.push_back({annotation_id, judged.requests});
  }
  for (const auto& request : state.requests) {
    using protocol::GlimpsePlace;
    const auto place = request.witness == evidence::Witness::stage ? GlimpsePlace::stage
                                                                   : GlimpsePlace::out_of_sight;
    view.requests.push_back({request.id, place, request.route, request.width, request.height});
  }
  return view;
}

} // namespace vi::review
