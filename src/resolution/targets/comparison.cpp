#include "resolution/targets/comparison.hpp"

#include "resolution/changes/element_changes.hpp"
#include "resolution/changes/page_changes.hpp"
#include "resolution/changes/placement.hpp"
#include "resolution/targets/area_targets.hpp"
#include "resolution/targets/word_targets.hpp"
#include "util/failure.hpp"

#include <algorithm>

namespace vi::resolution {
namespace {

using annotation::TargetKind;

void require_in(const Outline& outline, const Anchor& anchor) {
  const auto exists = [&](std::int64_t node) {
    return node >= 0 && node < outline.size();
  };
  if (!exists(anchor.node) || !std::ranges::all_of(anchor.enclosed, exists)) {
    throw util::invalid("A target's anchor is not in the outline of its page.");
  }
}

bool has_words(const Anchor& anchor) {
  return anchor.kind == TargetKind::text_range && anchor.words;
}

std::vector<Change> changes_of(const Revisions& pages, const Anchor& before, const Anchor& after) {
  if (has_words(before) || has_words(after)) {
    return changes_of_words(pages, before, after);
  }
  if (before.kind == TargetKind::region && after.kind == TargetKind::region) {
    return changes_of_area(pages, before, after);
  }
  return changes_of_element(pages, {before.element(), after.element()});
}

} // namespace

Comparison::Comparison(const Outline& before, const Outline& after,
                       std::set<std::string> changed_files)
    : m_before(before), m_after(after), m_changed_files(std::move(changed_files)),
      m_mapping(before, after) {}

Location Comparison::locate(const Anchor& before) const {
  require_in(m_before, before);
  if (has_words(before)) {
    return locate_words(pages(), before);
  }
  if (before.kind == TargetKind::region) {
    return locate_area(pages(), before);
  }
  const auto fate = m_mapping.fate_of(before.element());
  Location location{.outcome = fate.outcome};
  if (is_located(fate.outcome)) {
    location.anchor = Anchor{.node = fate.node, .area = before.area};
  }
  for (const auto candidate : fate.candidates) {
    location.candidates.push_back({.node = candidate});
  }
  return location;
}

std::vector<Change> Comparison::changes(const Anchor& before, const Anchor& after,
                                        const IgnoreFilter& ignore_filter) const {
  require_in(m_before, before);
  require_in(m_after, after);
  bool has_ignored = false;
  const auto is_ignored = [&](Site site, const Change& change) {
    const bool is_it = ignore_filter && ignore_filter(site, change);
    has_ignored = has_ignored || is_it;
    return is_it;
  };
  auto changes = changes_of(pages(is_ignored), before, after);
  const Site own{{before.element(), after.element()}, after.element()};
  std::erase_if(changes,
                [&](const Change& change) { return !change.on && is_ignored(own, change); });
  // A box follows what is in it, whoever changed that.
  const auto is_size = [](const Change& change) {
    return change.property == "size";
  };
  if (has_ignored && std::ranges::all_of(changes, is_size)) {
    changes.clear();
  }
  return bounded(std::move(changes));
}

bool Comparison::moved_with_its_item(const Anchor& after) const {
  require_in(m_after, after);
  return is_in_moved_item(pages(), after.element());
}

std::vector<PageChange> Comparison::page_changes(const std::vector<Anchor>& targets_before,
                                                 const std::vector<Anchor>& targets_after,
                                                 const IgnoreFilter& ignore_filter) const {
  for (const auto& target : targets_before) {
    require_in(m_before, target);
  }
  for (const auto& target : targets_after) {
    require_in(m_after, target);
  }
  return changes_of_page(pages(ignore_filter), targets_before, targets_after);
}

} // namespace vi::resolution
