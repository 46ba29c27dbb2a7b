#include "evidence/engine/resolver.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace vi::evidence {
namespace {

using Kind = Reason::Kind;

/// A key that is equal for glimpses that would be judged the same.
std::string key_of(const Glimpse& glimpse) {
  const auto& head = glimpse.head;
  return fmt::format("{} {} {} {} {} {}", json::name_of(glimpse.witness), head.page_digest,
                     head.width, head.breakages.size(), head.is_stale, head.is_in_background);
}

/// Ranks a resolution. "The state is not on the stage" says less than any other reason why a
/// witness cannot see the target.
auto rank_of(const TargetResolution& resolution) {
  const bool says_more = resolution.outcome || !resolution.has_reason(Kind::other_state);
  return std::tuple(resolution.certainty, says_more, resolution.witness);
}

} // namespace

Resolver::Resolver(PassTools& tools, TrackedTarget& target, artifact::Archive archive,
                   bool is_settling)
    : m_tools(tools), m_target(target), m_evidence(target.evidence), m_archive(std::move(archive)),
      m_judge(tools, target, m_archive), m_is_settling(is_settling), m_round(is_settling ? 0 : 1) {}

void Resolver::ask_stage() {
  if (m_tools.artifact.is_live() && m_target.revision != m_archive.revision && !is_decided()) {
    m_tools.memory.glimpses.await(Witness::stage, m_target.settings(), m_round);
  }
}

bool Resolver::has_new_glimpse() const {
  const auto& judged_by = m_tools.memory.judged_by[m_evidence.target_id];
  return std::ranges::any_of(
      m_tools.memory.glimpses.of(m_target.route),
      [&](const Glimpse* glimpse) { return !judged_by.contains(key_of(*glimpse)); });
}

bool Resolver::is_up_to_date() const {
  return is_decided() && !m_target.has_new_choice() && !has_new_glimpse();
}

bool Resolver::resolve_if_unedited() {
  if (is_edited()) {
    return false;
  }
  m_evidence.trail.reset();
  m_evidence.resolution = unedited();
  return true;
}

void Resolver::resolve() {
  const auto& baseline = m_evidence.baseline;
  if (resolve_if_unedited()) {
    return;
  }
  if (!baseline.seen && !baseline.loaded) {
    m_evidence.resolution =
        m_judge.not_looked_for(baseline.no_picture.value_or(Reason{Kind::no_record})).resolution;
    return;
  }
  if (m_target.has_new_choice() || (current() != nullptr && current()->has_reason(Kind::failure))) {
    m_tools.memory.judged_by.erase(m_evidence.target_id);
    m_evidence.resolution.reset();
  }

  auto& glimpses = m_tools.memory.glimpses;
  const auto awaits = [&](Witness witness) {
    return baseline.seen && !is_decided() && glimpses.await(witness, m_target.settings(), m_round);
  };
  const bool is_app = m_tools.artifact.is_live();
  // A saved page loads here sooner than the stage can load it and send a copy.
  if (!is_app && baseline.is_reproduced) {
    judge_by_load();
  }
  judge_by_glimpses();
  bool is_waiting = awaits(Witness::stage);
  if (!is_waiting && baseline.is_reproduced) {
    judge_by_load();
    judge_by_load_with_earlier_data();
  }
  const bool may_load_in_tab = baseline.loads.in_tab
                                   ? baseline.loads_in_tab
                                   : baseline.state.root == 0 || !baseline.loads.first;
  is_waiting = is_waiting || (may_load_in_tab && awaits(Witness::out_of_sight));
  if (is_waiting) {
    return;
  }
  judge_by_load();
  if (current() == nullptr) {
    const bool is_signed_in = is_app && !baseline.loads.first && baseline.state.root == 0;
    const Reason usual{is_signed_in ? Kind::needs_tab : Kind::other_state};
    m_evidence.resolution =
        m_judge.not_looked_for(m_tools.artifact.why_unwitnessed(usual)).resolution;
  }
  auto& resolution = m_evidence.resolution.value();
  resolution.is_provisional = resolution.is_provisional && m_is_settling;
  if (m_target.has_new_choice()) {
    m_evidence.choice_id = m_target.choice.value().target.target.target_id;
    if (!resolution.chosen && !resolution.reason) {
      resolution.reason = {Kind::choice_lost};
    }
  }
}

bool Resolver::is_edited() const {
  const auto& archive = m_evidence.baseline.archive;
  return !archive || m_target.revision != m_archive.revision ||
         !m_tools.artifact.changed_files(*archive, m_archive.id).empty();
}

TargetResolution Resolver::unedited() const {
  const auto pointed = m_evidence.baseline.traced.value_or(m_target.pointed);
  // With the wrong root the revision never moves, which must not pass for "nothing changed".
  if (auto reason = m_tools.artifact.why_unfollowed(pointed)) {
    auto resolution = m_judge.not_looked_for(std::move(*reason)).resolution;
    // A site is not looked at again until its tab is reloaded.
    resolution.edited = !resolution.has_reason(Kind::not_reloaded);
    return resolution;
  }
  const auto& selectors = pointed.target.rendered_grounding.selectors;
  return {.archive = m_archive.id,
          .revision = m_archive.revision,
          .edited = false,
          .outcome = Outcome::matched,
          .certainty = Certainty::sure,
          .selector =
              selectors && !selectors->empty() ? std::optional(selectors->front()) : std::nullopt,
          .now = pointed,
          .changed = false};
}

const TargetResolution* Resolver::current() const {
  const auto& resolution = m_evidence.resolution;
  return resolution && resolution->archive == m_archive.id ? &*resolution : nullptr;
}

bool Resolver::is_decided() const {
  const auto* resolution = current();
  return resolution != nullptr && resolution->certainty == Certainty::sure &&
         (m_is_settling || !resolution->is_provisional);
}

bool Resolver::is_new(const std::string& witness) {
  return m_tools.memory.judged_by[m_evidence.target_id].insert(witness).second;
}

void Resolver::judge_by_glimpses() {
  const auto& baseline = m_evidence.baseline;
  // A page with no scripts is the same in every browser.
  const bool is_static = baseline.is_reproduced && baseline.loads.first && !baseline.loads.second;
  if (!baseline.seen || (is_static && is_decided() && !m_tools.artifact.is_live())) {
    return;
  }
  auto all = m_tools.memory.glimpses.of(m_target.route);
  std::ranges::reverse(all);
  // An earlier glimpse counts only if no later one shows the target.
  bool is_settled = false;
  for (const auto* glimpse : all) {
    const bool is_judged = !is_new(key_of(*glimpse));
    if (!is_judged && !is_settled) {
      keep_if_better(m_judge.by_glimpse(*glimpse), &glimpse->head);
    }
    const auto* resolution = current();
    if (resolution == nullptr || resolution->certainty != Certainty::sure ||
        resolution->witness != glimpse->witness) {
      continue;
    }
    is_settled = is_settled || (resolution->witness == Witness::stage && !is_judged);
    // The same page once more, after the app has settled, confirms the resolution.
    if (!m_is_settling && glimpse->head.taken_at > resolution->seen_at &&
        !glimpse->answers.empty()) {
      m_evidence.resolution.value().is_provisional = false;
    }
  }
}

void Resolver::judge_by_load() {
  if (m_evidence.baseline.loaded && !is_decided() &&
      is_new(fmt::format("load {} {}", m_archive.id, m_round))) {
    keep_if_better(m_judge.by_load(), nullptr);
  }
}

void Resolver::judge_by_load_with_earlier_data() {
  const auto* held = current();
  if (held != nullptr && (held->has_reason(Kind::other_data) || held->has_reason(Kind::absent)) &&
      is_new(fmt::format("earlier data {} {}", m_archive.id, m_round))) {
    if (auto judgement = m_judge.by_load_with_earlier_data()) {
      keep_if_better(std::move(*judgement), nullptr);
    }
  }
}

void Resolver::keep_if_better(Judgement judgement, const StillHead* head) {
  auto& offered = judgement.resolution;
  offered.is_provisional = m_is_settling && offered.changed != true;
  if (const auto* held = current()) {
    const bool is_same_witness = held->witness == offered.witness;
    const bool is_later = head == nullptr || head->taken_at > held->seen_at;
    // What was seen before the app updated, or while it was broken, is no longer so.
    const bool is_outdated =
        is_same_witness && is_later &&
        (held->has_reason(Kind::broken) ||
         (held->is_provisional && (head == nullptr || head->updated_at > held->seen_at)));
    // What the person has typed or submitted since may have changed the app's data.
    const bool is_altered = head != nullptr && held->certainty == Certainty::sure &&
                            !held->is_provisional &&
                            head->altered_at > m_evidence.baseline.taken_at &&
                            (!is_same_witness || head->altered_at > held->seen_at);
    const bool is_better =
        rank_of(offered) > rank_of(*held) || (rank_of(offered) == rank_of(*held) && is_later);
    if (!is_outdated && (!is_better || is_altered)) {
      return;
    }
  }
  m_evidence.resolution = std::move(offered);
  m_evidence.trail = std::move(judgement.trail);
}

} // namespace vi::evidence
