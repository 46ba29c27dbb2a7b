#include "evidence/engine/baseline_builder.hpp"

#include "evidence/measuring/measurement.hpp"
#include "evidence/measuring/obstacle.hpp"
#include "util/url.hpp"

#include <fmt/core.h>

#include "annotation/source_context.hpp"
#include "util/lists.hpp"
#include <algorithm>
#include <thread>

namespace vi::evidence {
namespace {

using Kind = Reason::Kind;
using Progress = Baseline::Progress;
using resolution::NodeIndex;

constexpr const char* k_not_found = "The target is not in the record of the page.";
constexpr const char* k_no_room = "The target takes up no room on the page.";
/// The round of a baseline's glimpse requests, so that they cannot be taken for those after an
/// edit.
constexpr int k_baseline_round = -1;
/// A server's clock cannot be put forward, so the second load waits until it shows another second.
constexpr std::chrono::seconds k_tick_of_clock{1};

bool has_same_start_tag(const annotation::PointedTarget& one,
                        const annotation::PointedTarget& other) {
  const auto is_own = [](const auto& stamp) {
    return stamp.relation == annotation::StampRelation::own;
  };
  return one.stamp && other.stamp && is_own(*one.stamp) && is_own(*other.stamp) &&
         one.stamp->line == other.stamp->line && one.stamp->column == other.stamp->column;
}

/// A route's path without a final slash, since servers add and drop one as they please.
std::string_view bare_path(std::string_view route) {
  const auto path = util::without_query(route);
  return path.substr(0, path.find_last_not_of('/') + 1);
}

/// Whether a load is given colours or sizes that the page's script had worked out in the tab. It
/// would go on showing them, whatever an edit did to that script.
bool is_given_values(const Baseline& baseline) {
  const auto own = baseline.loads.settings.value_or(std::vector<PageSetting>());
  return std::ranges::any_of(baseline.conditions.page.value_or(own),
                             [&](const PageSetting& setting) {
                               return setting.kind == "style" && setting.name != "color-scheme" &&
                                      !util::contains(own, setting);
                             });
}

bool has_failed(const Baseline& baseline) {
  return baseline.no_picture && baseline.no_picture->kind == Kind::failure;
}

} // namespace

bool BaselineBuilder::needs_baseline(const TrackedTarget& target) const {
  const auto& baseline = target.evidence.baseline;
  const bool has_late_still = target.still && target.still->blob != baseline.still;
  return baseline.progress == Progress::none || has_failed(baseline) || has_late_still ||
         baseline.origins_mark != m_tools.artifact.origins_mark();
}

void BaselineBuilder::keep_files(TrackedTarget& target) {
  const auto archive =
      target.still ? std::nullopt : m_tools.artifact.archive_at(target.revision, target.route, {});
  if (archive) {
    target.still = {.archive = *archive, .revision = target.revision};
    auto transaction = m_tools.store.begin();
    store::add_still(transaction, m_tools.session_id, target.evidence.target_id, *target.still);
    transaction.commit();
  }
}

void BaselineBuilder::picture(TrackedTarget& target) {
  auto& baseline = target.evidence.baseline;
  const auto earlier = std::exchange(
      baseline, {.progress = Progress::pictured, .origins_mark = m_tools.artifact.origins_mark()});
  if (!target.still) {
    baseline.no_picture = Reason{Kind::no_record};
  } else {
    baseline.archive = target.still->archive;
    baseline.still = target.still->blob;
    baseline.paths = target.still->paths;
    if (target.still->dark) {
      baseline.conditions.media["prefers-color-scheme"] = "dark";
    }
  }
  if (baseline.still) {
    try {
      picture_still(target, *baseline.still);
    } catch (const util::Failure& failure) {
      baseline.no_picture = Reason{Kind::failure, failure.what()};
    }
  } else if (m_tools.artifact.is_live() && earlier.loaded) {
    // An app's earlier code cannot be loaded again.
    baseline.loaded = earlier.loaded;
    baseline.styles = earlier.styles;
  }
  // A picture from an earlier release is still of what was pointed at, also on a second try.
  if ((earlier.progress == Progress::none || has_failed(earlier)) && earlier.picture) {
    baseline.picture = earlier.picture;
  }
  // Failing again changes nothing that was said about the files now.
  if (!has_failed(earlier) || !has_failed(baseline)) {
    target.evidence.resolution.reset();
    m_tools.memory.judged_by.erase(target.evidence.target_id);
  }
}

void BaselineBuilder::picture_still(TrackedTarget& target, const std::string& still) {
  auto& baseline = target.evidence.baseline;
  auto& renderer = m_tools.renderer;
  const auto archive = baseline.archive.value_or("");
  const auto head = head_of(m_tools.blobs.get(still));
  if (head.is_too_large) {
    baseline.no_picture = Reason{Kind::too_large};
    return;
  }
  baseline.conditions = head.conditions;
  baseline.root_acts = head.root_acts;
  baseline.taken_at = head.taken_at;
  const auto drawn = renderer.draw(archive, target.settings(), still);
  const auto anchor = drawn->inspector->find(target.pointed);
  if (!anchor) {
    return;
  }
  baseline.picture = renderer.picture(*drawn, *anchor);
  baseline.styles = renderer.styles(*drawn, *anchor);
  baseline.seen = {drawn->page, *anchor, renderer.appearance(*drawn, *anchor), head.breakages};
  baseline.state = state_of(baseline, *baseline.seen);
  auto gaps = drawn->inspector->gaps(*anchor);
  if (m_tools.artifact.watcher().state().revision != target.revision) {
    for (const auto& path : baseline.paths) {
      if (m_tools.artifact.lacks_copy(archive, path)) {
        gaps.push_back({Gap::Kind::file, path});
      }
    }
  }
  baseline.caption = caption_for(gaps);
  baseline.gaps = std::move(gaps);
}

bool BaselineBuilder::complete(TrackedTarget& target) {
  auto& baseline = target.evidence.baseline;
  baseline.progress = Progress::whole;
  if (baseline.no_picture) {
    return true;
  }
  const auto can_load = [&] {
    return !m_tools.artifact.is_live() ||
           m_tools.artifact.watcher().refresh().revision == target.revision;
  };
  const auto unloaded = baseline;
  const std::pair page{baseline.archive.value_or(""), target.route};
  try {
    if (can_load()) {
      add_loads(target);
    }
    if (!can_load()) {
      baseline = unloaded;
      add_later_loads(target);
    }
    m_tools.memory.failed_loads.erase(page);
  } catch (const util::Failure& failure) {
    baseline = unloaded;
    if (failure.kind() != util::Failure::Kind::forbidden &&
        m_tools.memory.failed_loads.insert(page).second) {
      return false;
    }
    // An app may be behind a sign-in. The still will have to do.
    if (!baseline.seen && !m_tools.artifact.is_live()) {
      baseline.no_picture = Reason{Kind::failure, failure.what()};
    }
  }
  if (!baseline.picture && !baseline.no_picture) {
    baseline.no_picture =
        Reason{Kind::not_shown, baseline.seen || baseline.loaded ? k_no_room : k_not_found};
  }
  return true;
}

void BaselineBuilder::add_loads(TrackedTarget& target) {
  auto& baseline = target.evidence.baseline;
  const auto unloaded = baseline;
  const auto outline = baseline.seen ? baseline.seen->page.outline : "";
  const auto load = [&] {
    return m_tools.renderer.load_for(outline, baseline.archive.value_or(""), target.settings());
  };
  const auto loaded = load();
  add_loads(target, loaded);
  // The page, or its server's data, may have changed since an earlier note's load.
  const bool is_absent_again = !baseline.loaded && loaded->made_for == outline;
  if (!baseline.is_reproduced && loaded->is_from_earlier_pass && !is_absent_again) {
    m_tools.renderer.close(loaded);
    baseline = unloaded;
    add_loads(target, load());
  }
}

void BaselineBuilder::add_loads(TrackedTarget& target, const Renderer::Shared& loaded) {
  auto& baseline = target.evidence.baseline;
  auto& renderer = m_tools.renderer;
  const auto archive = baseline.archive.value_or("");
  const auto settings = target.settings();
  const auto anchor = counterpart(target, *loaded);
  if (const auto& seen = baseline.seen; seen && m_tools.artifact.is_live()) {
    const auto& comparison = m_tools.records.comparison(seen->page.outline, loaded->page.outline);
    const auto outcome = anchor ? Outcome::matched : Outcome::deleted;
    if (obstacle_in_load(comparison, seen->anchor, outcome, target.route, *loaded)) {
      return;
    }
  }
  auto& loads = baseline.loads;
  loads = {.first = loaded->page,
           .settings = loaded->own_settings,
           .failures = loaded->inspector->arrival().failures};
  if (!m_tools.artifact.is_live()) {
    for (auto& path : loaded->inspector->resources()) {
      util::add_once(baseline.paths, std::move(path));
    }
  }
  const auto& survey = m_tools.records.survey(loaded->page);
  const bool is_served = m_tools.artifact.is_live() && survey.server_data.has_served_text;
  if (survey.has_scripts || is_served) {
    const auto not_before =
        is_served ? loaded->made_at + k_tick_of_clock : std::chrono::steady_clock::time_point();
    loads.second = record_of_load(m_tools, archive, settings, {.is_second = true}, not_before);
  }
  if (anchor && loaded->inspector->can_show(*anchor)) {
    baseline.loaded = {renderer.record_with_still(*loaded), *anchor,
                       renderer.appearance(*loaded, *anchor), loaded->inspector->breakages()};
    baseline.is_reproduced =
        !baseline.seen ||
        (!is_given_values(baseline) && is_reproduced(baseline, *baseline.seen, *baseline.loaded));
    if (!baseline.picture) {
      baseline.picture = renderer.picture(*loaded, *anchor);
    }
    if (!baseline.seen) {
      baseline.styles = renderer.styles(*loaded, *anchor);
    }
    add_source(target, *loaded, *anchor);
  }
  if (baseline.seen) {
    baseline.state = state_of(baseline, *baseline.seen);
  }
}

/// Traces an app's target to its source in a load, since the tab cannot read a source map while the
/// dev server is down.
void BaselineBuilder::add_source(TrackedTarget& target, Rendering& loaded, const Anchor& anchor) {
  const auto is_traced = [](const annotation::PointedTarget& pointed) {
    const auto& source = pointed.target.source_provenance;
    return source && source->adapter != annotation::k_search_adapter;
  };
  if (!m_tools.artifact.is_live() || is_traced(target.pointed)) {
    return;
  }
  if (auto traced = m_tools.renderer.describe(loaded, anchor); is_traced(traced)) {
    target.evidence.baseline.traced = std::move(traced);
    target.evidence.resolution.reset();
  }
}

/// Loads an app twice after it has been edited. Such loads cannot judge the target, but what
/// differs between them is still noise.
void BaselineBuilder::add_later_loads(TrackedTarget& target) {
  auto& baseline = target.evidence.baseline;
  if (!baseline.seen) {
    return;
  }
  const auto archive = m_tools.artifact.archive_now(target.route, {}).id;
  const auto first = record_of_load(m_tools, archive, target.settings(), {});
  const auto pages = m_tools.records.comparison(baseline.seen->page.outline, first.outline).pages();
  if (!obstacle_to(pages, baseline.seen->anchor, Outcome::deleted)) {
    baseline.loads = {
        first, record_of_load(m_tools, archive, target.settings(), {.is_second = true}), true};
  }
}

PageRecord record_of_load(PassTools& tools, const std::string& archive,
                          const RenderSettings& settings, const browser::Load& load,
                          std::chrono::steady_clock::time_point not_before) {
  const auto key =
      fmt::format("{} {} {} {} {} {}", not_before.time_since_epoch().count(), json::encode(load),
                  archive, settings.route, settings.width, json::encode(settings.conditions));
  auto& known = tools.memory.records;
  if (!known.contains(key)) {
    std::this_thread::sleep_until(not_before);
    auto page = tools.renderer.load(archive, settings, {}, load)->page;
    known[key] = std::move(page);
  }
  return known[key];
}

/// Finds the target in a load. A selector alone may find a neighbour, since the person may have
/// sorted or filtered what they saw.
std::optional<Anchor> BaselineBuilder::counterpart(const TrackedTarget& target, Rendering& loaded) {
  const auto& seen = target.evidence.baseline.seen;
  const auto& pointed = target.pointed;
  if (seen && seen->page.outline == loaded.page.outline) {
    return seen->anchor;
  }
  auto selected = loaded.inspector->find(pointed);
  const bool is_app = m_tools.artifact.is_live();
  // In an app, one tag makes every row of a list.
  const bool is_one_of_a_kind =
      !is_app || !(pointed.description.key || pointed.description.look_alike);
  const bool is_same_tag = selected && is_one_of_a_kind &&
                           has_same_start_tag(pointed, loaded.inspector->describe(*selected));
  if (!seen || (is_same_tag && !is_app)) {
    return selected;
  }
  const auto location =
      m_tools.records.comparison(seen->page.outline, loaded.page.outline).locate(seen->anchor);
  const bool both_agree = is_same_tag && location.anchor && location.anchor->node == selected->node;
  return location.outcome == Outcome::matched || both_agree ? location.anchor : std::nullopt;
}

bool BaselineBuilder::is_reproduced(const Baseline& baseline, const Sighting& seen,
                                    const Sighting& loaded) {
  auto& records = m_tools.records;
  const auto& comparison = records.comparison(seen.page.outline, loaded.page.outline);
  Attribution attribution(comparison, records.inputs_for(baseline, seen, loaded.page));
  const auto side = [&](const Sighting& sighting) {
    const auto appearance = sighting.appearance.value_or(Appearance());
    return MeasuredTarget{sighting.anchor, records.survey(sighting.page),
                          [appearance] { return appearance.states; },
                          [appearance] {
                            return appearance.capture;
                          }};
  };
  const auto measured =
      measure(comparison, attribution,
              {side(seen), side(loaded),
               [&](const std::string& blob) { return m_tools.renderer.bitmap_of(blob); },
               [&](NodeIndex canvas) {
                 return records.is_noisy_canvas(baseline, seen, canvas);
               }});
  return measured.changes.empty() && !measured.doubt;
}

/// The elements that will show whether the tab is in the sighting's state again.
TabState BaselineBuilder::state_of(const Baseline& baseline, const Sighting& seen) {
  auto& records = m_tools.records;
  const auto& outline = records.outline(seen.page.outline);
  const auto& survey = records.survey(seen.page);
  const auto is_brought = [&](NodeIndex node) {
    return survey.past_of(node).brought != 0 || survey.past_of(node).is_state;
  };
  // In an untouched app, what a load lacks is there for whoever is signed in.
  const bool is_handled =
      !m_tools.artifact.is_live() || std::ranges::any_of(survey.pasts, [](const Past& past) {
        return past.brought != 0 || past.content != 0 || past.look > k_last_unnamed_act;
      });
  const auto* lacking =
      is_handled && !baseline.loaded && baseline.loads.first ? &*baseline.loads.first : nullptr;
  const auto is_only_in_tab = [&](NodeIndex node) {
    if (lacking == nullptr) {
      return false;
    }
    const auto fate =
        records.comparison(seen.page.outline, lacking->outline).mapping().fate_of(node);
    return fate.outcome != Outcome::matched ||
           !records.outline(lacking->outline)[fate.node].rendered;
  };

  auto root = baseline.is_reproduced ? 0 : innermost(outline, seen.anchor.element(), is_brought);
  if (lacking != nullptr) {
    // Of two elements around the target, the later is the inner.
    root = std::max(root, outermost_only_in_tab(outline, seen.anchor.element(), is_only_in_tab));
  }
  const auto comes_and_goes = [&](NodeIndex node) {
    return is_brought(node) || is_only_in_tab(node);
  };
  return {.root = root, .peers = peers_of(outline, root, comes_and_goes)};
}

bool BaselineBuilder::add_load_in_tab(TrackedTarget& target) {
  auto& baseline = target.evidence.baseline;
  const bool is_signed_in = !baseline.loads.first || (!baseline.loaded && baseline.state.root == 0);
  if (!m_tools.artifact.is_live() || !baseline.seen || !is_signed_in || baseline.loads.in_tab ||
      !target.is_sent || m_tools.artifact.watcher().state().revision != target.revision) {
    return false;
  }
  auto& glimpses = m_tools.memory.glimpses;
  for (const auto* glimpse : glimpses.of(target.route)) {
    if (glimpse->witness != Witness::out_of_sight || !glimpse->still ||
        !m_tools.memory.judged_by[target.evidence.target_id].insert(*glimpse->still).second) {
      continue;
    }
    const auto page =
        m_tools.renderer.draw(baseline.archive.value_or(""), target.settings(), *glimpse->still)
            ->page;
    const auto& comparison = m_tools.records.comparison(baseline.seen->page.outline, page.outline);
    if (obstacle_to(comparison.pages(), baseline.seen->anchor, Outcome::deleted)) {
      continue;
    }
    baseline.loads.in_tab = page;
    // What the person brought by signing in is there whenever the route loads.
    const auto root = comparison.locate({.node = baseline.state.root});
    const auto found = comparison.locate(baseline.seen->anchor);
    if (root.outcome == Outcome::matched && found.outcome == Outcome::matched && found.anchor &&
        comparison.pages().after[found.anchor->element()].rendered) {
      baseline.state = {};
      baseline.loads_in_tab = true;
    }
  }
  glimpses.await(Witness::out_of_sight, target.settings(), k_baseline_round, true);
  return baseline.loads.in_tab.has_value();
}

std::optional<Reason::Kind> obstacle_in_load(const resolution::Comparison& comparison,
                                             const Anchor& target, Outcome outcome,
                                             std::string_view route, Rendering& loaded) {
  const auto pages = comparison.pages();
  if (bare_path(loaded.inspector->arrival().path) == bare_path(route)) {
    return obstacle_to(pages, target, outcome);
  }
  return asks_for_sign_in(pages.before, pages.after) ? Kind::sign_in : Kind::other_route;
}

} // namespace vi::evidence
