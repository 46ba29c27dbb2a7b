#include "service/findings.hpp"

#include "resolution/naming.hpp"

#include <algorithm>

namespace vi::service {
namespace {

using evidence::Baseline;
using evidence::Evidence;
using evidence::Finding;
using evidence::Place;
using resolution::Anchor;
using resolution::Location;
using resolution::Outcome;

constexpr const char* k_awaits_state =
    "It was pointed at in a state that the page does not load in, such as an open dialog. It is "
    "looked for when that state is on the stage again.";
constexpr const char* k_other_state =
    "Nothing changed in it as the page loads, but it was pointed at in another state.";
constexpr const char* k_item_moved = "The row or card that it is in has moved.";
constexpr const char* k_choice_lost =
    "What was chosen is not in the page as it loads, so it cannot be followed.";

std::string_view page_of(std::string_view route) {
  return route.substr(0, route.find('#'));
}

/// Looks for targets in the files of one archive, loading the page at most once.
class Search {
public:
  Search(Studio& studio, Setting setting, Archive archive, const std::vector<Glimpse>& glimpses)
      : m_studio(studio), m_setting(std::move(setting)), m_archive(std::move(archive)),
        m_glimpses(glimpses) {}

  bool is_settled(const Case& examined, const Evidence& evidence) const {
    const auto& finding = evidence.finding;
    return finding && finding->archive == m_archive.id && !finding->failed &&
           !has_new_choice(examined, evidence) && !(finding->awaits_state && !m_glimpses.empty());
  }

  Finding find(const Case& examined, Evidence& evidence) {
    const auto& baseline = evidence.baseline;
    if (baseline.archive && examined.revision == m_archive.revision &&
        changed_since(*baseline.archive).empty()) {
      evidence.trail.reset();
      return unedited(examined.pointed);
    }
    if (!baseline.place) {
      return not_looked_for(baseline.no_picture.value_or(""));
    }
    try {
      auto finding = baseline.state_root ? in_glimpses(examined, evidence, *baseline.place)
                                         : in_page(examined, evidence, *baseline.place);
      if (has_new_choice(examined, evidence) && !finding.chosen && !finding.reason) {
        finding.reason = k_choice_lost;
      }
      evidence.choice_id =
          examined.choice ? std::optional(examined.choice->target.target.target_id) : std::nullopt;
      return finding;
    } catch (const util::Failure& failure) {
      m_failure = failure;
      auto finding = not_looked_for(failure.what());
      finding.failed = true;
      return finding;
    }
  }

private:
  static bool has_new_choice(const Case& examined, const Evidence& evidence) {
    return examined.choice && examined.choice->target.target.target_id != evidence.choice_id;
  }

  Finding blank() const {
    return {.archive = m_archive.id, .revision = m_archive.revision};
  }

  Finding not_looked_for(std::string reason) const {
    auto finding = blank();
    finding.reason = std::move(reason);
    return finding;
  }

  Finding unedited(const annotation::PointedTarget& pointed) const {
    auto finding = blank();
    finding.edited = false;
    finding.outcome = Outcome::matched;
    finding.changed = false;
    finding.now = pointed;
    const auto& selectors = pointed.target.rendered_grounding.selectors;
    if (selectors && !selectors->empty()) {
      finding.selector = selectors->front();
    }
    return finding;
  }

  const std::set<std::string>& changed_since(const std::string& archive) {
    if (!m_changed_files.contains(archive)) {
      m_changed_files[archive] =
          changed_files(m_studio.context(), m_studio.session().id, archive, m_archive.id);
    }
    return m_changed_files[archive];
  }

  Rendering& page() {
    if (m_failure) {
      throw util::Failure(*m_failure);
    }
    return m_page ? *m_page : m_page.emplace(m_studio.render(m_archive.id, m_setting));
  }

  const resolution::Comparison& comparison_with(const Rendering& now, const Baseline& baseline,
                                                const Place& origin) {
    return m_studio.comparison(origin.outline, now.outline,
                               changed_since(baseline.archive.value_or("")));
  }

  /// Takes up the person's choice, if it can be found here.
  void take_choice(const Case& examined, Evidence& evidence, Rendering& now) {
    if (!examined.choice || !has_new_choice(examined, evidence) ||
        examined.choice->revision != m_archive.revision) {
      return;
    }
    if (const auto anchor = now.inspector.find(examined.choice->target)) {
      evidence.trail = {.place = {now.outline, *anchor}, .chosen = true};
    }
  }

  Location locate(const Evidence& evidence, const Place& origin, const Rendering& now) {
    auto direct = comparison_with(now, evidence.baseline, origin).locate(origin.anchor);
    if (!evidence.trail) {
      return direct;
    }
    const auto& last = evidence.trail->place;
    const auto step = last.outline == now.outline
                          ? Location{Outcome::matched, last.anchor}
                          : m_studio.comparison(last.outline, now.outline).locate(last.anchor);
    return reconcile(direct, step, *evidence.trail);
  }

  Finding in_page(const Case& examined, Evidence& evidence, const Place& origin) {
    take_choice(examined, evidence, page());
    return conclude(evidence, origin, page(), locate(evidence, origin, page()));
  }

  /// A glimpse counts only if it shows the state again, so that a closed dialog deletes nothing.
  bool shows_state(const Baseline& baseline, const Place& origin, Rendering& now,
                   const Location& location) {
    if (location.anchor) {
      return m_studio.outline(now.outline)[location.anchor->element()].rendered;
    }
    const auto& comparison = comparison_with(now, baseline, origin);
    const auto is_shown = [&](std::int64_t node) {
      const auto found = comparison.locate({.node = node}).anchor;
      return found && m_studio.outline(now.outline)[found->element()].rendered;
    };
    const auto& peers = baseline.state_peers;
    const auto shown = std::ranges::count_if(peers, is_shown);
    return is_shown(baseline.state_root.value_or(0)) ||
           (shown > 0 && 2 * shown >= std::ssize(peers));
  }

  Finding in_glimpses(const Case& examined, Evidence& evidence, const Place& origin) {
    std::vector<std::string> stills;
    for (const auto& glimpse : m_glimpses) {
      if (glimpse.revision == m_archive.revision &&
          page_of(glimpse.route) == page_of(m_setting.route)) {
        stills.insert(stills.begin(), glimpse.still);
      }
    }
    // The person's choice was made in the glimpse that had the candidates.
    if (const auto& last = evidence.finding;
        last && last->glimpse && last->archive == m_archive.id) {
      stills.push_back(m_studio.context().blobs.get(*last->glimpse));
    }
    for (const auto& still : stills) {
      auto now = m_studio.render(m_archive.id, m_setting, still);
      take_choice(examined, evidence, now);
      const auto location = locate(evidence, origin, now);
      if (shows_state(evidence.baseline, origin, now, location)) {
        auto finding = conclude(evidence, origin, now, location);
        finding.glimpse = m_studio.context().blobs.put(still);
        return finding;
      }
    }
    auto finding = not_looked_for(k_awaits_state);
    finding.awaits_state = true;
    return finding;
  }

  Finding conclude(Evidence& evidence, const Place& origin, Rendering& now,
                   const Location& location) {
    const auto& outline = m_studio.outline(now.outline);
    auto finding = blank();
    finding.outcome = location.outcome;
    finding.outline = now.outline;
    finding.paths = now.inspector.resources();
    for (const auto& anchor : location.candidates) {
      finding.candidates.push_back({selector_of(outline, anchor.element()),
                                    label_of(outline, anchor.element()),
                                    m_studio.describe(now, anchor), m_studio.picture(now, anchor)});
    }
    if (location.outcome == Outcome::deleted) {
      finding.changed = true;
      finding.changes = {{"presence", "present", "removed"}};
      evidence.trail = evidence.trail.value_or(evidence::Trail{.place = origin});
      evidence.trail->broken = true;
    }
    if (!location.anchor) {
      return finding;
    }

    const auto& anchor = *location.anchor;
    finding.chosen = evidence.trail && evidence.trail->chosen;
    finding.anchor = anchor;
    finding.selector = selector_of(outline, anchor.element());
    finding.now = m_studio.describe(now, anchor);
    finding.styles = m_studio.styles(now, anchor);
    finding.after = m_studio.picture(now, anchor);
    const auto& comparison = comparison_with(now, evidence.baseline, origin);
    finding.changes = comparison.changes(origin.anchor, anchor);
    if (finding.changes.empty() && evidence.baseline.differs_from_still) {
      finding.reason = k_other_state;
    } else if (finding.changes.empty() && comparison.moved_with_its_item(anchor)) {
      finding.changed = false;
      finding.reason = k_item_moved;
    } else {
      finding.changed = !finding.changes.empty();
    }
    evidence.trail = {{now.outline, anchor}, location.outcome, finding.chosen};
    return finding;
  }

  Studio& m_studio;
  Setting m_setting;
  Archive m_archive;
  const std::vector<Glimpse>& m_glimpses;
  std::map<std::string, std::set<std::string>> m_changed_files;
  std::optional<Rendering> m_page;
  std::optional<util::Failure> m_failure;
};

std::set<std::string> paths_loaded_by(const std::vector<Case*>& cases) {
  std::set<std::string> paths;
  for (const auto* examined : cases) {
    if (const auto& evidence = examined->evidence) {
      paths.insert(evidence->baseline.paths.begin(), evidence->baseline.paths.end());
      if (evidence->finding) {
        paths.insert(evidence->finding->paths.begin(), evidence->finding->paths.end());
      }
    }
  }
  return paths;
}

/// From now on an edit to any of them, as to a linked page, sets off an examination.
void watch(Studio& studio, const std::string& route, const std::set<std::string>& paths) {
  const auto watcher = studio.context().pages.serve(studio.session().id).files;
  watcher->note_request(route.substr(0, route.find_first_of("?#")));
  for (const auto& path : paths) {
    watcher->note_request(path);
  }
}

} // namespace

Archive find_again(Studio& studio, const std::vector<Case*>& cases,
                   const std::vector<Glimpse>& glimpses, const std::function<bool()>& goes_on) {
  const auto& setting = cases.front()->setting;
  auto paths = paths_loaded_by(cases);
  watch(studio, setting.route, paths);
  auto archive = freeze(studio.context(), studio.session(), setting.route, paths);
  Search search(studio, setting, archive, glimpses);
  for (auto* examined : cases) {
    auto& evidence = examined->evidence;
    if (evidence && !search.is_settled(*examined, *evidence) && goes_on()) {
      evidence->finding = search.find(*examined, *evidence);
      studio.save(*examined);
    }
  }
  return archive;
}

} // namespace vi::service
