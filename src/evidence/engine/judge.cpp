#include "evidence/engine/judge.hpp"

#include "evidence/engine/baseline_builder.hpp"
#include "evidence/measuring/likeness.hpp"
#include "evidence/measuring/obstacle.hpp"
#include "evidence/measuring/replay.hpp"
#include "resolution/changes/neighbours.hpp"
#include "resolution/changes/presence.hpp"
#include "resolution/outline/naming.hpp"

#include <algorithm>
#include <cmath>

namespace vi::evidence {
namespace {

using Kind = Reason::Kind;
using Marking = browser::Inspector::Marking;
using resolution::k_no_node;
using resolution::NodeIndex;

constexpr const char* k_item_moved = "The row or card that it is in has moved.";
constexpr const char* k_with_earlier_data =
    "The server's data has changed, so this was measured and pictured with the earlier data.";

bool lists(const std::vector<std::string>& ids, const std::string& id) {
  return std::ranges::count(ids, id) > 0;
}

/// The settings to draw a glimpse with: the target's, except that after the same acts, other values
/// of the same styles are the edit's work, and are kept.
RenderSettings settings_for(const TrackedTarget& target, const StillHead& head) {
  const auto is_alike = [](const PageSetting& one, const PageSetting& other) {
    return one == other || (one.kind == "style" && other.kind == "style" && one.on == other.on &&
                            one.name == other.name && one.name != "color-scheme");
  };
  auto settings = target.settings();
  auto& own = settings.conditions.page;
  if (own && head.conditions.page && head.root_acts == target.evidence.baseline.root_acts &&
      std::ranges::equal(*own, *head.conditions.page, is_alike)) {
    own = head.conditions.page;
  }
  return settings;
}

/// How the tab's conditions differ from the target's, if they do. A still is drawn under the
/// target's conditions, but its scripts had run under the tab's.
std::optional<Reason> how_unlike(const RenderSettings& settings, const StillHead& head) {
  const auto& own = settings.conditions;
  if (std::abs(head.width - static_cast<double>(settings.width)) >= 1) {
    return Reason{Kind::other_conditions, "width"};
  }
  if (own.media != head.conditions.media || (own.page && own.page != head.conditions.page)) {
    return Reason{Kind::other_conditions, "theme or setting"};
  }
  return std::nullopt;
}

/// Whether a difference between two copies may come of a file that only one of them lacks.
bool may_come_of_gaps(const Change& change, const std::vector<Gap>& before,
                      const std::vector<Gap>& after) {
  const auto& property = change.property;
  const bool follows_font = property == "pixels" || property == "size" || property == "position";
  return (property != "text" && !lack_alike(before, after, Gap::Kind::stylesheet)) ||
         (follows_font && !lack_alike(before, after, Gap::Kind::font));
}

} // namespace

Judge::Judge(PassTools& tools, const TrackedTarget& target, artifact::Archive archive)
    : m_tools(tools), m_target(target), m_baseline(target.evidence.baseline),
      m_archive(std::move(archive)) {}

Judgement Judge::not_looked_for(Reason reason) const {
  return {{.archive = m_archive.id, .revision = m_archive.revision, .reason = std::move(reason)},
          m_target.evidence.trail};
}

Judgement Judge::by_glimpse(const Glimpse& glimpse) {
  const auto& head = glimpse.head;
  if (head.is_too_large) {
    return not_looked_for({Kind::too_large});
  }
  const auto settings = settings_for(m_target, head);
  const auto now = m_tools.renderer.draw(m_archive.id, settings, glimpse.still.value_or(""));
  const auto unlike = how_unlike(settings, head);
  auto compared =
      compare_with(glimpse.witness, *now, head.breakages, head.is_in_background || unlike);
  const bool is_chosen = compared.trail && compared.trail->chosen && compared.location.anchor;
  const auto crash = crash_in(compared);
  const auto hidden = crash || is_chosen ? std::nullopt : why_not_shown(compared, head);
  auto judgement = crash    ? refuse(compared, *crash)
                   : hidden ? refuse(compared, {*hidden})
                            : conclude(compared, unlike);
  auto& resolution = judgement.resolution;
  resolution.seen_at = head.taken_at;
  // Another witness may see what such a tab could not.
  const bool may_lag = head.is_in_background || (head.is_stale && resolution.changed != true);
  if (may_lag || (resolution.outcome == Outcome::ambiguous && m_baseline.state.root != 0)) {
    resolution.certainty = std::min(resolution.certainty, Certainty::partial);
  }
  return judgement;
}

std::optional<Judgement> Judge::by_load_with_earlier_data() {
  const auto& answers = m_tools.records.survey(m_baseline.loaded.value().page).server_data.answers;
  if (answers.empty()) {
    return std::nullopt;
  }
  auto judgement = by_load({.answers = answers});
  judgement.resolution.caption = k_with_earlier_data;
  // If this load shows no change, the edit may still be to the server's code.
  return judgement.resolution.changed == true ? std::optional(judgement) : std::nullopt;
}

Judgement Judge::by_load(const browser::Load& load) {
  Renderer::Shared now;
  try {
    now = m_tools.renderer.load(m_archive.id, m_target.settings(), m_baseline.loads.settings, load);
  } catch (const util::Failure& failure) {
    if (failure.kind() != util::Failure::Kind::forbidden) {
      throw;
    }
    return not_looked_for({Kind::sign_in});
  }
  auto compared = compare_with(Witness::load, *now, now->inspector->breakages(), false);
  if (const auto crash = crash_in(compared)) {
    return refuse(compared, *crash);
  }
  const auto& location = compared.location;
  if (m_tools.artifact.is_live()) {
    if (const auto obstacle = obstacle_in_load(compared.comparison, compared.before.anchor,
                                               location.outcome, m_target.route, *now)) {
      return refuse(compared, {*obstacle});
    }
    if (!location.anchor && now->inspector->arrival().failures > m_baseline.loads.failures) {
      return refuse(compared, {Kind::failed_request});
    }
  }
  if (const auto reason = location.anchor ? std::nullopt : reason_for_absence(compared);
      reason && reason != Kind::other_state) {
    return refuse(compared, {*reason});
  }
  return conclude(compared, m_baseline.is_reproduced ? std::nullopt
                                                     : std::optional(Reason{Kind::not_reproduced}));
}

Judge::WitnessComparison Judge::compare_with(Witness witness, Rendering& now,
                                             const std::vector<Breakage>& breakages,
                                             bool has_doubtful_geometry) {
  auto& records = m_tools.records;
  const auto& before = sighting_for(m_baseline, witness).value();
  const auto& comparison = records.comparison(
      before.page.outline, now.page.outline,
      m_tools.artifact.changed_files(m_baseline.archive.value_or(""), m_archive.id));
  auto inputs = records.inputs_for(m_baseline, before, now.page);
  inputs.has_doubtful_geometry = has_doubtful_geometry;
  WitnessComparison compared{witness,
                             before,
                             now,
                             comparison,
                             {comparison, std::move(inputs)},
                             new_breakages(breakages, before.breakages),
                             m_target.evidence.trail,
                             comparison.locate(before.anchor)};

  const auto& choice = m_target.choice;
  if (choice && choice->revision == m_archive.revision) {
    if (const auto anchor = now.inspector->find(choice->target)) {
      compared.trail = {.place = {now.page.outline, *anchor}, .chosen = true};
    }
  }
  if (const auto& trail = compared.trail) {
    const auto& last = trail->place;
    const auto step = last.outline == now.page.outline
                          ? Location{Outcome::matched, last.anchor}
                          : records.comparison(last.outline, now.page.outline).locate(last.anchor);
    compared.location = reconcile(compared.location, step, *trail);
  }
  return compared;
}

std::optional<Reason> Judge::crash_in(const WitnessComparison& compared) const {
  const auto pages = compared.comparison.pages();
  if (auto report = error_over(pages)) {
    return report;
  }
  const auto outcome = compared.location.outcome;
  const auto& anchor = compared.location.anchor;
  // An error boundary's words may be taken for the target's, but do not have its classes.
  const auto classes = attribute_of(pages.before[compared.before.anchor.element()], "class");
  const bool is_target_drawn = outcome == Outcome::matched ||
                               (anchor && !classes.value_or("").empty() &&
                                classes == attribute_of(pages.after[anchor->element()], "class"));
  for (const auto& breakage : compared.breakages) {
    if (breakage.kind == Breakage::Kind::update || (breakage.is_crash() && !is_target_drawn)) {
      return Reason{Kind::broken, sentence_for(breakage)};
    }
  }
  // An error boundary need not log what it catches.
  return m_tools.artifact.is_live() && !is_located(outcome)
             ? error_in_place_of(pages, compared.before.anchor)
             : std::nullopt;
}

/// Reports an error if the target has lost most of its text. A script that throws leaves its
/// element empty, or with the words that it had while loading.
std::optional<Reason> Judge::crash_that_emptied(const WitnessComparison& compared) {
  const auto pages = compared.comparison.pages();
  const auto crash = std::ranges::find(compared.breakages, Breakage::Kind::error, &Breakage::kind);
  const auto was = text_of(pages.before, compared.before.anchor.element());
  const auto is = text_of(pages.after, compared.location.anchor.value().element());
  return crash != compared.breakages.end() && 2 * is.size() < was.size()
             ? std::optional(Reason{Kind::broken, sentence_for(*crash)})
             : std::nullopt;
}

/// Reports an error behind a target that shows no change. A framework may leave the old elements
/// standing when their update throws.
std::optional<Reason> Judge::crash_behind(const WitnessComparison& compared) const {
  if (!m_tools.artifact.is_live() || compared.witness != Witness::stage) {
    return std::nullopt;
  }
  const auto& source = m_target.pointed.target.source_provenance;
  for (const auto& breakage : compared.breakages) {
    const bool is_own =
        source && breakage.script && ("/" + source->file).ends_with(*breakage.script);
    if (breakage.kind == Breakage::Kind::error ||
        (breakage.kind == Breakage::Kind::caught && is_own)) {
      return Reason{Kind::broken, sentence_for(breakage)};
    }
  }
  return std::nullopt;
}

/// Why a glimpse does not show the target's state, if it does not. A closed dialog deletes nothing,
/// and another book's dialog rewords nothing. Where the state may only be a similar one, this makes
/// the location Ambiguous, for the person to decide.
std::optional<Reason::Kind> Judge::why_not_shown(WitnessComparison& compared,
                                                 const StillHead& head) {
  const auto& id = m_target.evidence.target_id;
  const auto& state = m_baseline.state;
  const auto& target = compared.before.anchor;
  const auto pages = compared.comparison.pages();
  auto& location = compared.location;
  // A fresh load that lacks the target says nothing, unless a load had it before the edit.
  const bool may_never_load =
      compared.witness == Witness::out_of_sight && !m_baseline.loads_in_tab && !m_baseline.loaded;
  if (location.outcome != Outcome::matched && (may_never_load || lists(head.dismissed, id))) {
    return Kind::other_state;
  }
  if (m_tools.artifact.is_live()) {
    // A page that stayed on the stage, and kept its size, has not signed anybody out.
    if (const auto obstacle = obstacle_to(pages, target, location.outcome);
        obstacle && !(obstacle == Kind::sign_in && lists(head.kept, id) &&
                      2 * pages.after.size() > pages.before.size())) {
      return obstacle;
    }
  }
  if (!shows_state(state, compared.comparison, target, location)) {
    return Kind::other_state;
  }
  if (const auto reason = location.anchor ? std::nullopt : reason_for_absence(compared)) {
    return reason;
  }

  const auto root = static_cast<NodeIndex>(state.root);
  const auto& earlier = m_tools.records.survey(compared.before.page).past_of(root);
  const auto& later =
      m_tools.records.survey(compared.now.page).past_of(pages.mapping.partner_in_after(root));
  const bool has_same_opener =
      (earlier.brought > k_last_unnamed_act && earlier.brought == later.brought) ||
      (earlier.look > k_last_unnamed_act && earlier.look == later.look);
  const auto likeness = likeness_of(state, pages, target, location.outcome);
  if (lists(head.kept, id) || likeness == Likeness::same || has_same_opener) {
    return std::nullopt;
  }
  if (likeness == Likeness::similar && location.anchor) {
    location = {.outcome = Outcome::ambiguous, .candidates = {*location.anchor}};
    return std::nullopt;
  }
  return Kind::other_state;
}

/// Why a target may be missing without the edit having removed it.
std::optional<Reason::Kind> Judge::reason_for_absence(WitnessComparison& compared) {
  const auto site =
      site_of_unpaired(compared.comparison.pages(), {compared.before.anchor.element(), k_no_node});
  switch (compared.attribution.cause_of(site, resolution::removal())) {
  case Cause::edit:
    return std::nullopt;
  case Cause::state:
    return Kind::other_state;
  default:
    return Kind::absent;
  }
}

Judgement Judge::refuse(const WitnessComparison& compared, Reason reason) const {
  reason.is_in_tab = compared.witness != Witness::load;
  auto judgement = not_looked_for(std::move(reason));
  auto& resolution = judgement.resolution;
  resolution.witness = compared.witness;
  resolution.certainty = resolution.has_reason(Kind::broken) ? Certainty::sure : Certainty::none;
  std::ranges::transform(compared.breakages, std::back_inserter(resolution.breakages),
                         sentence_for);
  return judgement;
}

/// `unlike` says how the witness differs from what the person saw. It can then show a change, but
/// not that there is none.
Judgement Judge::conclude(WitnessComparison& compared, std::optional<Reason> unlike) {
  auto& renderer = m_tools.renderer;
  auto& now = compared.now;
  const auto& location = compared.location;
  const auto pages = compared.comparison.pages();
  TargetResolution resolution{.archive = m_archive.id,
                              .revision = m_archive.revision,
                              .outcome = location.outcome,
                              .witness = compared.witness,
                              .certainty = unlike ? Certainty::partial : Certainty::sure,
                              .page = renderer.record_with_still(now),
                              .paths = now.inspector->resources()};
  std::ranges::transform(compared.breakages, std::back_inserter(resolution.breakages),
                         sentence_for);
  for (const auto& anchor : location.candidates) {
    resolution.candidates.push_back(
        {selector_of(pages.after, anchor.element()), label_of(pages.after, anchor.element()),
         renderer.describe(now, anchor), renderer.picture(now, anchor)});
  }
  auto trail = compared.trail;
  if (location.outcome == Outcome::deleted) {
    if (unlike && compared.witness != Witness::load) {
      // A script may draw the target only at the other width, or in the other theme.
      return refuse(compared, std::move(*unlike));
    }
    if (const auto words = words_for_surroundings(pages, compared.before.anchor)) {
      resolution.reason = {Kind::surroundings, *words};
    }
    resolution.changed = true;
    resolution.changes = {resolution::removal()};
    trail = trail.value_or(Trail{.place = compared.before.place()});
    trail->broken = true;
  }
  if (const auto& anchor = location.anchor) {
    resolution.chosen = trail && trail->chosen;
    resolution.anchor = anchor;
    resolution.selector = selector_of(pages.after, anchor->element());
    resolution.now = renderer.describe(now, *anchor);
    resolution.styles = renderer.styles(now, *anchor);
    add_measurement(compared, *anchor, resolution);
    if (const auto crash =
            resolution.changed == true ? crash_that_emptied(compared) : crash_behind(compared)) {
      return refuse(compared, *crash);
    }
    if (resolution.has_reason(Kind::noise) && location.outcome == Outcome::recovered) {
      // Only its noise kept the target from being matched.
      resolution.outcome = Outcome::matched;
    }
    add_pictures(compared, *anchor, resolution);
    if (unlike && resolution.changed != true) {
      resolution.changed.reset();
      resolution.reason = std::move(unlike);
      // The styles may be the rules of another theme than the person's.
      resolution.styles.clear();
    }
    resolution.certainty = resolution.changed ? resolution.certainty : Certainty::found;
    trail = {{now.page.outline, *anchor},
             resolution.outcome.value_or(location.outcome),
             resolution.chosen};
  }
  return {std::move(resolution), std::move(trail)};
}

std::optional<std::string> Judge::words_for_nearby_change(WitnessComparison& compared,
                                                          const Anchor& anchor) {
  if (compared.comparison.moved_with_its_item(anchor)) {
    return k_item_moved;
  }
  if (anchor.kind != annotation::TargetKind::element) {
    const auto pages = compared.comparison.pages();
    const auto file = attribute_of(pages.after[anchor.element()], "data-vi-content");
    if (file &&
        file != attribute_of(pages.before[compared.before.anchor.element()], "data-vi-content")) {
      return "The image has been replaced, and may differ elsewhere.";
    }
    return std::nullopt;
  }
  return words_for_neighbours(compared.comparison.pages(compared.attribution.ignore_filter()),
                              {compared.before.anchor.element(), anchor.element()});
}

void Judge::add_measurement(WitnessComparison& compared, const Anchor& anchor,
                            TargetResolution& resolution) {
  auto& records = m_tools.records;
  auto& renderer = m_tools.renderer;
  const auto& before = compared.before;
  const auto& appearance = before.appearance;
  const auto measured =
      measure(compared.comparison, compared.attribution,
              {{before.anchor, records.survey(before.page),
                [&] { return appearance ? appearance->states : std::vector<StateStyle>(); },
                [&] {
                  return appearance ? appearance->capture : std::nullopt;
                }},
               {anchor, records.survey(compared.now.page),
                [&] {
                  return appearance ? compared.now.inspector->state_styles(anchor)
                                    : std::vector<StateStyle>();
                },
                [&] {
                  return renderer.capture(compared.now, anchor);
                }},
               [&](const std::string& blob) { return renderer.bitmap_of(blob); },
               [&](NodeIndex canvas) {
                 return records.is_noisy_canvas(m_baseline, before, canvas);
               }});
  resolution.changes = measured.changes;
  resolution.possible_changes = measured.possible_changes;
  if (measured.is_under_state) {
    resolution.certainty = Certainty::partial;
  }
  const auto gaps = compared.now.inspector->gaps(anchor);
  resolution.caption = caption_for(gaps);
  if (compared.witness != Witness::load) {
    std::erase_if(resolution.changes, [&](const Change& change) {
      return may_come_of_gaps(change, m_baseline.gaps, gaps);
    });
  }
  const auto lack = compared.witness == Witness::load ? std::nullopt
                    : resolution.caption              ? resolution.caption
                                                      : m_baseline.caption;
  if (!resolution.changes.empty()) {
    resolution.changed = true;
  } else if (measured.doubt || lack) {
    resolution.reason = measured.doubt ? *measured.doubt : Reason{Kind::not_copied, *lack};
  } else if (measured.has_noise && hides_edit_in_noise()) {
    resolution.reason = {Kind::changes_by_itself};
  } else {
    resolution.changed = false;
    if (const auto around = words_for_nearby_change(compared, anchor)) {
      resolution.reason = {Kind::surroundings, *around};
    } else if (measured.has_noise) {
      resolution.reason = {Kind::noise};
    }
  }
}

bool Judge::hides_edit_in_noise() {
  const auto& loaded = m_baseline.loaded;
  if (!loaded) {
    return false;
  }
  auto& records = m_tools.records;
  const auto replay = [&](int attempt) {
    const browser::Load load{.began_at = records.survey(loaded->page).began_at, .attempt = attempt};
    return record_of_load(m_tools, m_archive.id, m_target.settings(), load).outline;
  };
  const auto first = replay(1);
  return differs_in_replay(
      records.comparison(loaded->page.outline, first), loaded->anchor,
      [&]() -> const resolution::Comparison& { return records.comparison(first, replay(2)); });
}

/// Adds the pictures. A change that shows only under hover, say, is pictured so on both sides.
void Judge::add_pictures(WitnessComparison& compared, const Anchor& anchor,
                         TargetResolution& resolution) {
  auto& renderer = m_tools.renderer;
  const auto state = resolution.changes.empty() ? std::nullopt : resolution.changes.front().state;
  const bool is_about_cover =
      std::ranges::count(resolution.changes, "cover", &Change::property) > 0;
  const auto marking = is_about_cover ? Marking::covered : Marking::outlined;
  resolution.after = renderer.picture(compared.now, anchor, state, marking);
  const auto& before = compared.before;
  const bool is_in_other_state = compared.witness == Witness::load && !m_baseline.is_reproduced;
  if ((state || is_about_cover || is_in_other_state) && before.page.still) {
    const auto drawn =
        renderer.draw(m_baseline.archive.value_or(""), m_target.settings(), *before.page.still);
    if (const auto earlier = m_tools.records.translate(before.place(), drawn->page.outline)) {
      resolution.before = renderer.picture(*drawn, *earlier, state, marking);
    }
  }
  if (is_in_other_state && resolution.before) {
    resolution.caption = "Both pictures show the page as it loads, not as it was pointed at.";
  }
}

} // namespace vi::evidence
