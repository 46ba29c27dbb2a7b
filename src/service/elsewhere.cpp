#include "service/elsewhere.hpp"

#include "service/archives.hpp"
#include "util/url.hpp"

#include <algorithm>

namespace vi::service {
namespace {

using evidence::Evidence;
using resolution::Anchor;

constexpr std::size_t k_most_listed = 50;

/// Two renderings of a page as it loads.
struct Span {
  std::string archive_before;
  std::string outline_before;
  std::string archive_after;
  std::string outline_after;
};

struct Page {
  std::optional<Span> span;
  std::vector<Evidence> asked;
};

std::optional<Span> span_of(const Evidence& evidence, const std::set<std::string>& archives) {
  const auto& baseline = evidence.baseline;
  const auto& finding = evidence.finding;
  if (!baseline.archive || !baseline.place || baseline.is_only_in_tab || !finding ||
      !finding->outline || finding->glimpse || !archives.contains(finding->archive)) {
    return std::nullopt;
  }
  return Span{*baseline.archive, baseline.place->outline, finding->archive, *finding->outline};
}

std::map<std::string, Page> pages_of(Studio& studio,
                                     const std::vector<annotation::Annotation>& annotations,
                                     const std::set<std::string>& archives) {
  std::map<std::string, Page> pages;
  auto transaction = studio.context().store.begin();
  for (const auto& annotation : annotations) {
    for (const auto& pointed : annotation.subject.targets) {
      auto evidence =
          annotation.lifecycle.is_unsent()
              ? std::nullopt
              : store::find_evidence(transaction, annotation.session_id, pointed.target.target_id);
      if (!evidence) {
        continue;
      }
      auto& page = pages[std::string(util::without_fragment(annotation.subject.route))];
      if (const auto span = span_of(*evidence, archives);
          span && !annotation.lifecycle.is_closed()) {
        page.span = span;
      }
      page.asked.push_back(std::move(*evidence));
    }
  }
  return pages;
}

/// An anchor from another viewport or revision, as a place in the wanted outline.
void add_translated(Studio& studio, const std::string& outline, const Anchor& anchor,
                    const std::string& wanted, std::vector<Anchor>& anchors) {
  const auto translated =
      outline == wanted ? anchor : studio.comparison(outline, wanted).locate(anchor).anchor;
  if (translated) {
    anchors.push_back(*translated);
  }
}

std::vector<resolution::PageChange> unasked(Studio& studio, const Span& span,
                                            const std::vector<Evidence>& asked) {
  std::vector<Anchor> before;
  std::vector<Anchor> after;
  for (const auto& evidence : asked) {
    // Its row shows no change, so one at another width would be told nowhere.
    if (evidence.finding && evidence.finding->archive == span.archive_after &&
        evidence.finding->changed == false) {
      continue;
    }
    if (const auto& place = evidence.baseline.place) {
      add_translated(studio, place->outline, place->anchor, span.outline_before, before);
    }
    if (const auto& trail = evidence.trail; trail && !trail->broken) {
      add_translated(studio, trail->place.outline, trail->place.anchor, span.outline_after, after);
    }
  }
  const auto files =
      changed_files(studio.context(), studio.session().id, span.archive_before, span.archive_after);
  return studio.comparison(span.outline_before, span.outline_after, files)
      .page_changes(before, after);
}

std::string basis_of(const Span& span, const std::vector<Evidence>& asked) {
  auto basis = span.outline_before + span.outline_after + span.archive_after;
  for (const auto& evidence : asked) {
    basis += evidence.target_id + evidence.choice_id.value_or("");
  }
  return basis;
}

} // namespace

std::vector<ChangedElsewhere>
changed_elsewhere(Studio& studio, const std::vector<annotation::Annotation>& annotations,
                  const std::set<std::string>& current_archives,
                  const std::vector<ChangedElsewhere>& known) {
  std::vector<ChangedElsewhere> found;
  for (const auto& [route, page] : pages_of(studio, annotations, current_archives)) {
    if (!page.span) {
      continue;
    }
    const auto basis = basis_of(*page.span, page.asked);
    const auto same = std::ranges::find(known, basis, &ChangedElsewhere::basis);
    if (same != known.end()) {
      found.push_back(*same);
      continue;
    }
    auto changes = unasked(studio, *page.span, page.asked);
    const auto count = std::ssize(changes);
    changes.resize(std::min(changes.size(), k_most_listed));
    found.push_back({route, std::move(changes), count, basis});
  }
  return found;
}

} // namespace vi::service
