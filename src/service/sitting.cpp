#include "service/sitting.hpp"

#include "service/app_archives.hpp"
#include "service/app_obstacles.hpp"

#include <algorithm>

namespace vi::service {
namespace {

using evidence::Baseline;
using resolution::NodeIndex;
using resolution::Outcome;

constexpr const char* k_not_found = "The target is not in the record of the page.";

bool has_same_start_tag(const annotation::PointedTarget& one,
                        const annotation::PointedTarget& other) {
  const auto is_own = [](const auto& stamp) {
    return stamp.relation == annotation::StampRelation::own;
  };
  return one.stamp && other.stamp && is_own(*one.stamp) && is_own(*other.stamp) &&
         one.stamp->line == other.stamp->line && one.stamp->column == other.stamp->column;
}

void add_paths(Rendering& loaded, Baseline& baseline) {
  for (auto& path : loaded.inspector.resources()) {
    if (std::ranges::find(baseline.paths, path) == baseline.paths.end()) {
      baseline.paths.push_back(std::move(path));
    }
  }
}

} // namespace

Sitting::Sitting(Studio& studio, std::string archive, Setting setting)
    : m_studio(studio), m_archive(std::move(archive)), m_setting(std::move(setting)) {}

void Sitting::draw(const annotation::PointedTarget& pointed,
                   const std::optional<std::string>& still_blob, Baseline& baseline) {
  const bool is_app = m_studio.session().is_app();
  if (is_app) {
    // First, since the next edit takes this revision of it away for good.
    load_app();
  }
  auto* still = still_blob ? &drawn(*still_blob) : nullptr;
  const auto seen = still != nullptr ? still->inspector.find(pointed) : std::nullopt;
  if (seen) {
    baseline.picture = m_studio.picture(*still, *seen);
  }

  auto* loaded = page();
  Counterpart as_loaded;
  if (loaded != nullptr) {
    baseline.failures = loaded->inspector.arrival().failures;
    baseline.breakages = loaded->inspector.breakages();
    as_loaded = seen ? counterpart(pointed, *loaded, {still->outline, *seen})
                     : Counterpart{loaded->inspector.find(pointed)};
    if (!is_app) {
      add_paths(*loaded, baseline);
    }
  }

  const auto& anchor = as_loaded.anchor;
  if (anchor && loaded->inspector.can_show(*anchor)) {
    baseline.place = {loaded->outline, *anchor};
    baseline.styles = m_studio.styles(*loaded, *anchor);
    baseline.differs_from_still = seen && words_at(*still, *seen) != words_at(*loaded, *anchor);
    if (!baseline.picture) {
      baseline.picture = m_studio.picture(*loaded, *anchor);
    }
  } else if (seen) {
    baseline.place = {still->outline, *seen};
    baseline.styles = m_studio.styles(*still, *seen);
    baseline.is_only_in_tab = true;
  }
  if (seen && (is_app || baseline.is_only_in_tab)) {
    const bool is_same_page = baseline.is_only_in_tab && !as_loaded.is_obstructed;
    baseline.in_tab = state_in(*still, *seen, is_same_page ? loaded : nullptr);
  }
  if (!baseline.picture) {
    baseline.no_picture = baseline.place ? "The target takes up no room on the page." : k_not_found;
  }
}

/// Null for an app that could not be loaded as it was.
Rendering* Sitting::page() {
  if (!m_page && !m_studio.session().is_app()) {
    m_page.emplace(m_studio.render(m_archive, m_setting));
  }
  return m_page ? &*m_page : nullptr;
}

void Sitting::load_app() {
  const auto is_unedited = [&] {
    return is_current_app_archive(m_studio.context(), m_studio.session(), m_archive);
  };
  if (std::exchange(m_has_tried_app, true) || !is_unedited()) {
    return;
  }
  try {
    m_page.emplace(m_studio.render(m_archive, m_setting));
  } catch (const util::Failure&) {
    // Behind a sign-in, say. The still will have to do.
  }
  if (!is_unedited()) {
    m_page.reset();
  }
}

Rendering& Sitting::drawn(const std::string& blob) {
  if (m_still && m_still_blob == blob) {
    return *m_still;
  }
  m_still.reset();
  m_still_blob = blob;
  return m_still.emplace(m_studio.render(m_archive, m_setting, m_studio.context().blobs.get(blob)));
}

std::string Sitting::words_at(const Rendering& rendering, const Anchor& anchor) {
  return anchor.words ? anchor.words->exact
                      : text_of(m_studio.outline(rendering.outline), anchor.element());
}

/// A selector alone may find a neighbour, since the person may have sorted or filtered what they
/// saw.
Sitting::Counterpart Sitting::counterpart(const annotation::PointedTarget& pointed,
                                          Rendering& loaded, const evidence::Place& seen) {
  if (seen.outline == loaded.outline) {
    return {seen.anchor};
  }
  const bool is_app = m_studio.session().is_app();
  auto selected = loaded.inspector.find(pointed);
  // In an app, one tag makes every row of a list.
  const bool is_one_of_a_kind =
      !is_app || !(pointed.description.key || pointed.description.look_alike);
  const bool is_same_tag = selected && is_one_of_a_kind &&
                           has_same_start_tag(pointed, loaded.inspector.describe(*selected));
  if (is_same_tag && !is_app) {
    return {selected};
  }
  const auto location = m_studio.comparison(seen.outline, loaded.outline).locate(seen.anchor);
  if (is_app && obstacle_in_load(m_studio, m_setting.route, seen, loaded, location.outcome)) {
    return {.is_obstructed = true};
  }
  const bool both_agree = is_same_tag && location.anchor && location.anchor->node == selected->node;
  const bool is_sure = location.outcome == Outcome::matched || both_agree;
  return {is_sure ? location.anchor : std::nullopt};
}

/// What will tell that the tab is in this state again. `lacking` is the same page as it loads, if
/// that does not show the target.
evidence::TabState Sitting::state_in(Rendering& still, const Anchor& seen,
                                     const Rendering* lacking) {
  const auto& outline = m_studio.outline(still.outline);
  const auto handling = still.inspector.handling();
  const auto is_brought = [&](NodeIndex node) {
    return std::ranges::binary_search(handling.brought, node);
  };
  const auto is_only_in_tab = [&](NodeIndex node) {
    if (lacking == nullptr) {
      return false;
    }
    const auto fate = m_studio.comparison(still.outline, lacking->outline).mapping().fate_of(node);
    return fate.outcome != Outcome::matched ||
           !m_studio.outline(lacking->outline)[fate.node].rendered;
  };

  auto root = evidence::innermost(outline, seen.element(), is_brought);
  if (lacking != nullptr) {
    // Of two elements around the target, the later is the inner.
    root = std::max(root, evidence::outermost_only_in_tab(outline, seen.element(), is_only_in_tab));
  }
  const auto comes_and_goes = [&](NodeIndex node) {
    return is_brought(node) || is_only_in_tab(node);
  };
  return {.place = {still.outline, seen},
          .root = root,
          .peers = evidence::peers_of(outline, root, comes_and_goes),
          .is_touched = handling.is_touched};
}

} // namespace vi::service
