#include "http/evidence_json.hpp"

namespace vi::service {
namespace {

struct CandidateView {
  evidence::Candidate candidate;
};

struct FindingView {
  evidence::Finding finding;
};

struct PageChangeView {
  resolution::PageChange change;
};

template <class View, class Item>
std::vector<View> views_of(const std::vector<Item>& items) {
  std::vector<View> views;
  views.reserve(items.size());
  for (const auto& item : items) {
    views.push_back({item});
  }
  return views;
}

void describe(json::Object& object, CandidateView& view) {
  object.field("label", view.candidate.label);
  object.field("target", view.candidate.target);
  object.field("picture", view.candidate.picture);
}

void describe(json::Object& object, FindingView& view) {
  auto& finding = view.finding;
  auto candidates = views_of<CandidateView>(finding.candidates);
  auto summary =
      finding.changes.empty() ? std::nullopt : std::optional(summary_of(finding.changes));
  object.field("archive", finding.archive);
  object.field("edited", finding.edited);
  object.field("resolution", finding.outcome);
  object.field("reason", finding.reason);
  object.field("awaitsState", finding.awaits_state);
  bool is_from_tab = finding.glimpse.has_value();
  object.field("isFromTab", is_from_tab);
  object.field("chosen", finding.chosen);
  object.field("now", finding.now);
  object.field("candidates", candidates);
  object.field("changed", finding.changed);
  object.field("changes", finding.changes);
  object.field("summary", summary);
  object.field("after", finding.after);
  object.field("breakages", finding.breakages);
}

void describe(json::Object& object, PageChangeView& view) {
  auto summary = summary_of(view.change.changes);
  describe(object, view.change);
  object.field("summary", summary);
}

} // namespace

void describe(json::Object& object, EvidenceView& view) {
  auto& evidence = view.evidence;
  auto finding = evidence.finding ? std::optional(FindingView{*evidence.finding}) : std::nullopt;
  object.field("targetId", evidence.target_id);
  object.field("before", evidence.baseline.picture);
  object.field("noPicture", evidence.baseline.no_picture);
  object.field("archive", evidence.baseline.archive);
  object.field("finding", finding);
}

void describe(json::Object& object, ChangedElsewhere& elsewhere) {
  auto changes = views_of<PageChangeView>(elsewhere.changes);
  object.field("route", elsewhere.route);
  object.field("changes", changes);
  object.field("count", elsewhere.count);
}

void describe(json::Object& object, SessionEvidence& evidence) {
  const auto& archives = evidence.examined.current_archives;
  std::vector current(archives.begin(), archives.end());
  object.field("currentArchives", current);
  object.field("archiveOrigin", evidence.archive_origin);
  object.field("changedElsewhere", evidence.examined.changed_elsewhere);
}

} // namespace vi::service
