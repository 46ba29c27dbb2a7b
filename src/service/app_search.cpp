#include "service/app_search.hpp"

#include "evidence/likeness.hpp"
#include "service/app_archives.hpp"
#include "service/app_obstacles.hpp"
#include "service/served_app.hpp"
#include "util/text.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace vi::service {
namespace {

using namespace std::chrono_literals;
using evidence::Likeness;
using evidence::Obstacle;
using evidence::Viewer;
using resolution::Outcome;

constexpr auto k_time_to_settle = 3s;
constexpr const char* k_awaits_tab = "It is being looked for in the person's tab.";
constexpr const char* k_unlike =
    "It was found as the app loads, but pointed at in another state, so changes are not measured.";

/// Headless Chromium has the first word wherever it showed what the person saw, since what they do
/// in the tab afterwards would pass for the edit's work.
class AppSearch : public Search {
public:
  AppSearch(Studio& studio, const Setting& setting, Archive archive,
            const std::vector<Glimpse>& glimpses, bool is_settling)
      : Search(studio, setting, std::move(archive), glimpses), m_route(setting.route),
        m_is_settling(is_settling),
        m_has_tab(studio.context().attendance.tabs(studio.session().id) > 0) {}

private:
  struct InTab {
    std::optional<Finding> finding;
    /// What the latest glimpse that met an obstacle showed in place of the page, as a reason.
    std::optional<std::string> obstacle;
  };

  bool is_outdated(const Finding& finding) const override {
    const bool has_update = std::ranges::any_of(glimpses(), &Glimpse::follows_update);
    const bool may_be_bettered = finding.outcome != Outcome::matched && !glimpses().empty();
    return Search::is_outdated(finding) || (finding.glimpse && (has_update || may_be_bettered)) ||
           (finding.is_provisional && (!m_is_settling || !glimpses().empty()));
  }

  /// With the wrong root the revision never moves, which must not pass for "nothing changed".
  Finding unedited(const annotation::PointedTarget& pointed) const override {
    const auto& session = studio().session();
    const auto& stamp = pointed.stamp;
    const bool names_own_file = stamp && !stamp->document.empty() &&
                                stamp->document.find("node_modules") == std::string::npos;
    if (!names_own_file || pointed.target.source_provenance ||
        studio().context().pages.serve(session.id).app->watcher.why_no_source()) {
      return Search::unedited(pointed);
    }
    return not_looked_for(fmt::format(
        "It was not traced to a file under {}, where edits are looked for, so an edit may go "
        "unnoticed. If the app's source is elsewhere, open the app again with that root.",
        util::one_line(session.root.native())));
  }

  Finding look(const Case& examined, Evidence& evidence, const Place& place) override {
    auto finding = look_everywhere(examined, evidence, place);
    finding.is_provisional = m_is_settling && finding.changed != true;
    return finding;
  }

  Finding look_everywhere(const Case& examined, Evidence& evidence, const Place& place) {
    const auto& baseline = evidence.baseline;
    const auto& last = evidence.finding;
    const bool prefers_tab = baseline.is_only_in_tab || baseline.differs_from_still;
    const bool was_unreached = last && last->archive == archive().id && !last->is_provisional &&
                               !last->failed && (last->awaits_state || last->glimpse);
    if (prefers_tab || was_unreached) {
      auto seen = in_tab(examined, evidence);
      if (seen.finding) {
        return std::move(*seen.finding);
      }
      if (seen.obstacle) {
        return awaiting_state(*seen.obstacle);
      }
      if (m_has_tab && m_is_settling) {
        return awaiting_state(k_awaits_tab);
      }
      if (was_unreached) {
        return *last;
      }
    }
    auto loaded = as_it_loads(examined, evidence, place);
    if (loaded.awaits_state && !prefers_tab) {
      return in_tab(examined, evidence).finding.value_or(loaded);
    }
    // The tab may yet show it as the person saw it.
    loaded.awaits_state = loaded.awaits_state || (prefers_tab && !loaded.changed);
    return loaded;
  }

  InTab in_tab(const Case& examined, Evidence& evidence) {
    const auto state = evidence.baseline.in_tab;
    if (!state) {
      return {};
    }
    const auto last = evidence.finding;
    const bool has_last = last && last->glimpse && last->archive == archive().id;
    InTab seen;
    const auto believes = [&](const Glimpse* glimpse, const Rendering& now, Location& location) {
      if (evidence.trail && evidence.trail->chosen && location.anchor) {
        return true;
      }
      // The last finding's glimpse was weighed when that was made.
      if (glimpse == nullptr || was_dismissed(*glimpse, evidence, location)) {
        return false;
      }
      if (const auto obstacle = obstacle_between(studio(), state->place, now, location.outcome)) {
        const auto& shown = studio().outline(now.outline);
        seen.obstacle = seen.obstacle.value_or(reason_for(*obstacle, Viewer::tab, &shown));
        return false;
      }
      if (!weigh(*glimpse, evidence, *state, now, location)) {
        return false;
      }
      // What the person does afterwards may correct a finding, but not weaken it.
      return !has_last || glimpse->follows_update || location.outcome == Outcome::matched ||
             last->outcome == Outcome::ambiguous;
    };
    seen.finding = in_glimpses(examined, evidence, *state, believes);
    if (!seen.finding && has_last) {
      seen.finding = last;
    }
    return seen;
  }

  /// Whether the target may be missing only because the person put it out of sight.
  static bool was_dismissed(const Glimpse& glimpse, const Evidence& evidence,
                            const Location& location) {
    return location.outcome != Outcome::matched && glimpse.dismissed.contains(evidence.target_id);
  }

  /// Whether a glimpse can speak of the target. One that may be of a like state only asks.
  bool weigh(const Glimpse& glimpse, const Evidence& evidence, const evidence::TabState& state,
             const Rendering& now, Location& location) {
    const auto& outline = studio().outline(now.outline);
    const auto& mapping = studio().comparison(state.place.outline, now.outline).mapping();
    const auto likeness = glimpse.kept.contains(evidence.target_id)
                              ? Likeness::same
                              : likeness_of(state, studio().outline(state.place.outline), outline,
                                            mapping, location.outcome);
    if (likeness == Likeness::similar && location.anchor) {
      location = {.outcome = Outcome::ambiguous, .candidates = {*location.anchor}};
      return true;
    }
    return likeness == Likeness::same;
  }

  Finding as_it_loads(const Case& examined, Evidence& evidence, const Place& place) {
    const auto& baseline = evidence.baseline;
    try {
      page();
    } catch (const util::Failure& failure) {
      const bool is_sign_in = failure.kind() == util::Failure::Kind::forbidden;
      auto finding = awaiting_state(
          is_sign_in ? reason_for(Obstacle::sign_in, Viewer::headless, nullptr) : failure.what());
      finding.failed = !is_sign_in;
      return finding;
    }
    auto& now = page();
    const auto location = locate(examined, evidence, place, now);
    auto obstacle = obstacle_in_load(studio(), m_route, place, now, location.outcome);
    const auto& anchor = location.anchor;
    if (!obstacle && baseline.is_only_in_tab &&
        (location.outcome != Outcome::matched || !anchor || !now.inspector.can_show(*anchor))) {
      obstacle = Obstacle::other_state;
    }
    if (!obstacle && !anchor && now.inspector.arrival().failures > baseline.failures) {
      obstacle = Obstacle::failed_request;
    }
    if (obstacle) {
      return awaiting_state(
          reason_for(*obstacle, Viewer::headless, &studio().outline(now.outline)));
    }

    auto finding = conclude(evidence, place, now, location);
    if (baseline.is_only_in_tab && baseline.in_tab && baseline.in_tab->is_touched) {
      finding.changed.reset();
      finding.changes.clear();
      finding.reason = k_unlike;
    }
    return finding;
  }

  std::string m_route;
  bool m_is_settling;
  bool m_has_tab;
};

} // namespace

std::optional<std::chrono::steady_clock::time_point> app_settles_at(Studio& studio,
                                                                    const Examined& before) {
  const auto app = studio.context().pages.serve(studio.session().id).app;
  const auto after_edit = app->changed_at.load() + k_time_to_settle;
  const auto end = std::max(after_edit, before.settles_at.value_or(after_edit));
  return std::chrono::steady_clock::now() < end ? std::optional(end) : std::nullopt;
}

std::unique_ptr<Search> search_of_app(Studio& studio, const std::vector<Case*>& cases,
                                      const std::vector<Glimpse>& glimpses,
                                      const AppMoment& moment) {
  auto archive = app_archive(studio.context(), studio.session(), moment.revision);
  // With the same files in both archives, a replaced image counts as a change.
  std::set<std::string> targets;
  for (const auto* examined : cases) {
    if (const auto& still = examined->still) {
      targets.insert(still->paths.begin(), still->paths.end());
    }
  }
  fill_app_archive(studio.context(), studio.session(), archive, targets);
  return std::make_unique<AppSearch>(studio, cases.front()->setting, std::move(archive), glimpses,
                                     moment.is_settling);
}

} // namespace vi::service
