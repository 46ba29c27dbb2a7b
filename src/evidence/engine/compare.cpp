#include "evidence/engine/compare.hpp"

#include "browser/process/standalone_browser.hpp"
#include "browser/reading/inspector.hpp"
#include "evidence/measuring/measurement.hpp"
#include "evidence/measuring/replay.hpp"
#include "image/bitmap.hpp"
#include "resolution/changes/presence.hpp"
#include "resolution/outline/naming.hpp"
#include "resolution/targets/comparison.hpp"
#include "util/text.hpp"

#include "artifact/factory/kinds.hpp"
#include "artifact/watching/file_cache.hpp"
#include "markup/address.hpp"
#include <fmt/core.h>

namespace vi::evidence {
namespace {

using resolution::Anchor;

constexpr std::int64_t k_max_viewport_pixels = 10'000;

browser::TabSettings tab_of_viewport(const std::string& viewport) {
  const auto lower = util::to_lower(viewport);
  const auto sides = util::split(lower, 'x');
  const auto side = [&](std::size_t at) {
    const auto pixels = sides.size() == 2 ? util::parse_integer(sides[at]).value_or(0) : 0;
    if (pixels < 1 || pixels > k_max_viewport_pixels) {
      throw util::invalid(fmt::format("The viewport {} must be a width and a height of 1 to {} "
                                      "pixels, such as 1280x800.",
                                      util::quote(viewport), k_max_viewport_pixels));
    }
    return pixels;
  };
  return {.width = side(0), .height = side(1)};
}

/// A page that is open in the browser.
struct LoadedPage {
  LoadedPage(browser::Inspectors& inspectors, const browser::TabSettings& size,
             artifact::Artifact& page, const browser::Load& load = {}) {
    try {
      auto visit = page.visit("", 0);
      visit.tab.width = size.width;
      visit.tab.height = size.height;
      inspector = inspectors.load(visit.tab, visit.route, load);
      outline = resolution::read_outline(inspector->outline());
      survey = read_survey(inspector->survey(), outline);
    } catch (const util::Failure& failure) {
      throw util::Failure(failure.kind(),
                          fmt::format("{}: {}", page.session().location.string(), failure.what()));
    }
  }

  MeasuredTarget measured(const Anchor& anchor) const {
    return {anchor, survey, [this, anchor] { return inspector->state_styles(anchor); },
            [this, anchor] {
              return inspector->capture(anchor);
            }};
  }

  std::unique_ptr<browser::Inspector> inspector;
  resolution::Outline outline;
  Survey survey;
};

std::vector<Anchor> find_targets(const LoadedPage& rendering, const fs::path& file,
                                 const std::vector<std::string>& selectors) {
  std::vector<Anchor> targets;
  targets.reserve(selectors.size());
  try {
    for (const auto& selector : selectors) {
      targets.push_back(rendering.inspector->find(selector));
    }
  } catch (const util::Failure& failure) {
    throw util::Failure(failure.kind(), fmt::format("{}: {}", file.string(), failure.what()));
  }
  return targets;
}

std::set<std::string> changed_files(artifact::Artifact& before, artifact::Artifact& after,
                                    const std::vector<std::string>& routes) {
  artifact::FileCache cache;
  std::set<std::string> changed;
  for (const auto& route : routes) {
    const auto digest_in = [&](artifact::Artifact& page) {
      const auto file = page.file_at(route);
      return file ? cache.read(*file, artifact::Reading::opaque)->digest : std::string();
    };
    if (digest_in(before) != digest_in(after)) {
      changed.insert(markup::address_of_route(route).path);
    }
  }
  return changed;
}

std::unique_ptr<artifact::Artifact> page_at(const fs::path& file) {
  return artifact::make_for_visit(artifact::locate({.path = file}, nullptr, {}), {});
}

std::vector<std::string> remarks_on(artifact::Artifact& before, artifact::Artifact& after) {
  std::set<std::string> origins;
  std::set<std::string> remarks;
  for (auto* page : {&before, &after}) {
    const auto state = page->watcher().state();
    for (const auto& [origin, uses] : state.remote_origins) {
      origins.insert(origin);
    }
    for (const auto& asset : state.refused_assets) {
      remarks.insert(
          fmt::format("Drawn without {}. {}", util::quote(asset.reference), asset.reason));
    }
  }
  if (!origins.empty()) {
    remarks.insert(fmt::format("Drawn without anything from {}: compare contacts no remote origin.",
                               util::join({origins.begin(), origins.end()}, ", ")));
  }
  return {remarks.begin(), remarks.end()};
}

/// `again` is a second load of the earlier page, or that page itself if it has no scripts. `repeat`
/// compares the later page with another load of it.
Compared compare(const CompareRequest& request, const std::vector<Anchor>& targets,
                 const LoadedPage& before, const LoadedPage& again, const LoadedPage& after,
                 const std::function<const resolution::Comparison&()>& repeat,
                 std::set<std::string> files) {
  const resolution::Comparison comparison(before.outline, after.outline, std::move(files));
  std::optional<resolution::Comparison> of_loads;
  std::optional<Variations> noise;
  if (before.inspector->outline() != again.inspector->outline()) {
    noise.emplace(of_loads.emplace(before.outline, again.outline));
  }
  const OtherRenderings others{.noise = noise ? &*noise : nullptr};
  Attribution attribution(comparison, {before.survey, after.survey, [&] {
                                         return others;
                                       }});
  const auto is_noisy_canvas = [&](resolution::NodeIndex canvas) {
    const auto partner = of_loads ? of_loads->mapping().partner_in_after(canvas) : canvas;
    return before.survey.past_of(canvas).canvas != again.survey.past_of(partner).canvas;
  };

  Compared compared;
  std::vector<Anchor> located;
  for (std::size_t at = 0; at < targets.size(); ++at) {
    const auto location = comparison.locate(targets[at]);
    ComparedTarget target{.target = request.targets[at], .resolution = location.outcome};
    bool is_told = location.outcome != resolution::Outcome::ambiguous;
    if (location.anchor) {
      located.push_back(*location.anchor);
      target.selector = selector_of(after.outline, location.anchor->element());
      auto measured = measure(comparison, attribution,
                              {before.measured(targets[at]), after.measured(*location.anchor),
                               image::read_bitmap, is_noisy_canvas});
      target.changes = std::move(measured.changes);
      if (target.changes.empty() && measured.has_noise &&
          differs_in_replay(comparison, targets[at], repeat)) {
        measured.doubt = {Reason::Kind::changes_by_itself};
      }
      if (measured.doubt) {
        is_told = false;
        target.reason = words_for(*measured.doubt);
      }
    } else if (location.outcome == resolution::Outcome::deleted) {
      target.changes = {resolution::removal()};
    }
    if (is_told) {
      target.changed = !target.changes.empty();
    }
    for (const auto& candidate : location.candidates) {
      target.candidates.push_back({selector_of(after.outline, candidate.element()),
                                   label_of(after.outline, candidate.element())});
    }
    compared.targets.push_back(std::move(target));
  }
  compared.changes = comparison.page_changes(targets, located, attribution.ignore_filter());
  return compared;
}

} // namespace

Compared compare_pages(const CompareRequest& request, const util::Wakeup& interruption) {
  const auto settings = tab_of_viewport(request.viewport);
  const auto earlier = page_at(request.before);
  const auto later = page_at(request.after);

  browser::StandaloneBrowser browser(interruption);
  const auto inspectors = inspectors_in(browser.chromium());
  const LoadedPage before(*inspectors, settings, *earlier);
  const auto targets = find_targets(before, earlier->session().location, request.targets);
  const browser::Load replay{.began_at = before.survey.began_at};
  const LoadedPage after(*inspectors, settings, *later, replay);
  std::optional<LoadedPage> again;
  if (before.survey.has_scripts) {
    again.emplace(*inspectors, settings, *earlier, browser::Load{.is_second = true});
  }
  std::optional<LoadedPage> repeated;
  std::optional<resolution::Comparison> of_replays;
  const auto repeat = [&]() -> const resolution::Comparison& {
    if (!of_replays) {
      of_replays.emplace(after.outline,
                         repeated.emplace(*inspectors, settings, *later, replay).outline);
    }
    return *of_replays;
  };
  auto compared = compare(request, targets, before, again ? *again : before, after, repeat,
                          changed_files(*earlier, *later, after.inspector->resources()));
  compared.remarks = remarks_on(*earlier, *later);
  return compared;
}

} // namespace vi::evidence
