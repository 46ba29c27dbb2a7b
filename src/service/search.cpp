#include "service/search.hpp"

#include "resolution/naming.hpp"
#include "resolution/neighbours.hpp"
#include "resolution/presence.hpp"
#include "util/url.hpp"

#include <algorithm>

namespace vi::service {
namespace {

using resolution::Outcome;

constexpr const char* k_other_state =
    "Nothing changed in it as the page loads, but it was pointed at in another state.";
constexpr const char* k_item_moved = "The row or card that it is in has moved.";
constexpr const char* k_choice_lost =
    "What was chosen is not in the page as it loads, so it cannot be followed.";

bool has_new_choice(const Case& examined, const evidence::Evidence& evidence) {
  return examined.choice && examined.choice->target.target.target_id != evidence.choice_id;
}

std::vector<std::string> new_breakages(Rendering& page, const evidence::Baseline& baseline) {
  auto breakages = page.inspector.breakages();
  std::erase_if(breakages, [&](const std::string& breakage) {
    return std::ranges::count(baseline.breakages, breakage) > 0;
  });
  return breakages;
}

} // namespace

Search::Search(Studio& studio, Setting setting, Archive archive,
               const std::vector<Glimpse>& glimpses)
    : m_studio(studio), m_setting(std::move(setting)), m_archive(std::move(archive)) {
  for (const auto& glimpse : glimpses) {
    if (glimpse.revision == m_archive.revision &&
        util::without_fragment(glimpse.route) == util::without_fragment(m_setting.route)) {
      m_glimpses.insert(m_glimpses.begin(), &glimpse);
    }
  }
}

void Search::run(const std::vector<Case*>& cases, const std::function<bool()>& goes_on) {
  for (auto* examined : cases) {
    auto& evidence = examined->evidence;
    if (evidence && !is_settled(*examined, *evidence) && goes_on()) {
      evidence->finding = find(*examined, *evidence);
      m_studio.save(*examined);
    }
  }
}

bool Search::is_outdated(const Finding& finding) const {
  return finding.awaits_state && !m_glimpses.empty();
}

bool Search::is_settled(const Case& examined, const Evidence& evidence) const {
  const auto& finding = evidence.finding;
  return finding && finding->archive == m_archive.id && !finding->failed &&
         !has_new_choice(examined, evidence) && !is_outdated(*finding);
}

evidence::Finding Search::find(const Case& examined, Evidence& evidence) {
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
    auto finding = look(examined, evidence, *baseline.place);
    if (has_new_choice(examined, evidence) && !finding.chosen && !finding.reason) {
      finding.reason = k_choice_lost;
    }
    if (m_page) {
      finding.breakages = new_breakages(*m_page, baseline);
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

evidence::Finding Search::blank() const {
  return {.archive = m_archive.id, .revision = m_archive.revision};
}

evidence::Finding Search::not_looked_for(std::string reason) const {
  auto finding = blank();
  finding.reason = std::move(reason);
  return finding;
}

evidence::Finding Search::awaiting_state(std::string reason) const {
  auto finding = not_looked_for(std::move(reason));
  finding.awaits_state = true;
  return finding;
}

evidence::Finding Search::unedited(const annotation::PointedTarget& pointed) const {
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

const std::set<std::string>& Search::changed_since(const std::string& archive) {
  if (!m_changed_files.contains(archive)) {
    m_changed_files[archive] =
        changed_files(m_studio.context(), m_studio.session().id, archive, m_archive.id);
  }
  return m_changed_files[archive];
}

Rendering& Search::page() {
  if (m_failure) {
    throw util::Failure(*m_failure);
  }
  try {
    return m_page ? *m_page : m_page.emplace(m_studio.render(m_archive.id, m_setting));
  } catch (const util::Failure& failure) {
    m_failure = failure;
    throw;
  }
}

Rendering& Search::drawn(const std::string& still) {
  auto found = m_drawn.find(still);
  if (found == m_drawn.end()) {
    found = m_drawn.emplace(still, m_studio.render(m_archive.id, m_setting, still)).first;
  }
  return found->second;
}

const resolution::Comparison&
Search::comparison_with(const Rendering& now, const Evidence& evidence, const Place& origin) {
  return m_studio.comparison(origin.outline, now.outline,
                             changed_since(evidence.baseline.archive.value_or("")));
}

resolution::Location Search::locate(const Case& examined, Evidence& evidence, const Place& origin,
                                    Rendering& now) {
  const auto& choice = examined.choice;
  if (choice && has_new_choice(examined, evidence) && choice->revision == m_archive.revision) {
    if (const auto anchor = now.inspector.find(choice->target)) {
      evidence.trail = {.place = {now.outline, *anchor}, .chosen = true};
    }
  }
  auto direct = comparison_with(now, evidence, origin).locate(origin.anchor);
  if (!evidence.trail) {
    return direct;
  }
  const auto& last = evidence.trail->place;
  const auto step = last.outline == now.outline
                        ? Location{Outcome::matched, last.anchor}
                        : m_studio.comparison(last.outline, now.outline).locate(last.anchor);
  return reconcile(direct, step, *evidence.trail);
}

std::optional<evidence::Finding> Search::in_glimpses(const Case& examined, Evidence& evidence,
                                                     const evidence::TabState& state,
                                                     const GlimpseTest& believes) {
  auto glimpses = m_glimpses;
  // The last one stands until another shows the state, and the person's choice was made in it.
  std::string last_still;
  if (const auto& last = evidence.finding; last && last->glimpse && last->archive == m_archive.id) {
    last_still = m_studio.context().blobs.get(*last->glimpse);
    glimpses.push_back(nullptr);
  }
  for (const auto* glimpse : glimpses) {
    const auto& still = glimpse != nullptr ? glimpse->still : last_still;
    auto& now = drawn(still);
    auto location = locate(examined, evidence, state.place, now);
    const auto& comparison = comparison_with(now, evidence, state.place);
    const bool is_shown = shows_state(state, comparison, m_studio.outline(now.outline), location);
    if (believes(glimpse, now, location) && is_shown) {
      auto finding = conclude(evidence, state.place, now, location);
      finding.glimpse = m_studio.context().blobs.put(still);
      return finding;
    }
  }
  return std::nullopt;
}

evidence::Finding Search::conclude(Evidence& evidence, const Place& origin, Rendering& now,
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
  const auto& comparison = comparison_with(now, evidence, origin);
  const std::set<std::string> no_files;
  const resolution::Revisions pages{m_studio.outline(origin.outline), outline, comparison.mapping(),
                                    no_files};
  if (location.outcome == Outcome::deleted) {
    finding.reason = words_for_surroundings(pages, origin.anchor);
    finding.changed = true;
    finding.changes = {resolution::removal()};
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
  finding.changes = comparison.changes(origin.anchor, anchor);
  if (finding.changes.empty() && evidence.baseline.differs_from_still && !now.is_still) {
    finding.reason = k_other_state;
  } else if (finding.changes.empty()) {
    finding.changed = false;
    if (comparison.moved_with_its_item(anchor)) {
      finding.reason = k_item_moved;
    } else if (anchor.kind == annotation::TargetKind::element) {
      finding.reason = words_for_neighbours(pages, {origin.anchor.element(), anchor.element()});
    }
  } else {
    finding.changed = true;
  }
  evidence.trail = {{now.outline, anchor}, location.outcome, finding.chosen};
  return finding;
}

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

} // namespace vi::service
