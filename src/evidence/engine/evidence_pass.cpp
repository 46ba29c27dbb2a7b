#include "evidence/engine/evidence_pass.hpp"

#include "evidence/engine/approval_watch.hpp"
#include "evidence/engine/baseline_builder.hpp"
#include "evidence/engine/request_judge.hpp"
#include "evidence/engine/resolver.hpp"
#include "evidence/engine/side_effect_search.hpp"
#include "store/tables/annotations.hpp"
#include "store/tables/approvals.hpp"

#include <algorithm>

namespace vi::evidence {
namespace {

using annotation::Annotation;
using std::chrono::steady_clock;

/// Returns the Annotations that it tracks: the open ones, and the closed ones that were asked for.
std::vector<Annotation> track_annotations(store::Transaction& transaction,
                                          std::vector<Annotation> annotations,
                                          const EvidenceRequest& request, TrackedTargets& targets) {
  std::erase_if(annotations, [](const Annotation& each) { return each.lifecycle.is_closed(); });
  for (const auto& id : request.closed_annotation_ids) {
    if (auto closed = store::find_annotation(transaction, id)) {
      annotations.push_back(std::move(*closed));
    }
  }
  for (const auto& annotation : annotations) {
    for (const auto& pointed : annotation.subject.targets) {
      targets.track(transaction, annotation, pointed, annotation.subject.revision)
          .annotation_ids.push_back(annotation.id);
    }
  }
  return annotations;
}

class EvidencePass {
public:
  EvidencePass(PassTools& tools, TrackedTargets& targets, const PassHooks& hooks,
               EvidenceState state)
      : m_tools(tools), m_targets(targets), m_hooks(hooks), m_builder(tools),
        m_state(std::move(state)) {
    const auto settles_at = tools.artifact.edited_at() + k_time_to_settle;
    if (tools.artifact.is_live() && steady_clock::now() < settles_at) {
      m_settles_at = settles_at;
    }
  }

  EvidenceState& state() {
    return m_state;
  }

  bool goes_on() const {
    return !m_hooks.is_stopping() && m_tools.artifact.watcher().state().content == m_state.content;
  }

  /// Archives each page as it is now, and has the tab start on its copy while the rest is done
  /// here.
  void begin() {
    std::map<std::string, std::set<std::string>> paths;
    for (const auto* target : m_targets.all()) {
      const auto& evidence = target->evidence;
      auto& own = paths[target->route];
      // With the same files in both archives, a replaced image counts as a change.
      own.insert(evidence.baseline.paths.begin(), evidence.baseline.paths.end());
      if (const auto& still = target->still) {
        own.insert(still->paths.begin(), still->paths.end());
      }
      if (const auto& resolution = evidence.resolution) {
        own.insert(resolution->paths.begin(), resolution->paths.end());
      }
    }
    const auto earlier = std::exchange(m_state.current_archives, {});
    for (const auto& [route, own] : paths) {
      m_archives[route] = m_tools.artifact.archive_now(route, own);
      m_state.current_archives.insert(m_archives[route].id);
    }
    for (auto* target : m_targets.all()) {
      resolver_of(*target).ask_stage();
    }
    if (earlier != m_state.current_archives ||
        m_state.requests != m_tools.memory.glimpses.open_requests()) {
      publish();
    }
  }

  /// Every record is made before anything is drawn, since the files may be edited meanwhile. Each
  /// target is pictured before any page is loaded, since that is what a briefing waits for. Gives
  /// false if the pass is to begin again: for a later request, or after a load has failed.
  bool build_baselines() {
    auto targets = by_page(m_targets.all());
    std::erase_if(targets, [&](const auto* target) { return can_wait(*target); });
    return build(targets);
  }

  /// Builds the baselines that can wait, one at a time, for as long as nothing else is asked for.
  void build_the_rest() {
    m_state.has_more_work = false;
    for (auto* target : by_page(m_targets.all())) {
      if (can_wait(*target) && m_hooks.is_asked_again()) {
        m_state.has_more_work = true;
      } else if (can_wait(*target)) {
        m_state.has_more_work = !build({target}) || m_state.has_more_work;
      }
    }
  }

  /// Resolves the targets: first those that the tab has just shown, and approved work last.
  void resolve() {
    auto targets = by_page(m_targets.all());
    std::erase_if(targets, [&](const auto* target) { return can_wait(*target); });
    std::ranges::stable_sort(targets, {}, [&](TrackedTarget* target) {
      return std::pair(target->annotation_ids.empty(), !resolver_of(*target).has_new_glimpse());
    });
    for (auto* target : targets) {
      if (!goes_on()) {
        return;
      }
      try {
        auto resolver = resolver_of(*target);
        if (!m_builder.add_load_in_tab(*target) && resolver.is_up_to_date()) {
          continue;
        }
        resolver.resolve();
      } catch (const util::Failure& failure) {
        const Judge judge(m_tools, *target, m_archives[target->route]);
        target->evidence.resolution =
            judge.not_looked_for({Reason::Kind::failure, failure.what()}).resolution;
      }
      if (goes_on()) {
        save(*target);
      }
      if (m_state.requests != m_tools.memory.glimpses.open_requests()) {
        publish();
      }
    }
  }

  void set_next_pass() {
    m_state.requests = m_tools.memory.glimpses.open_requests();
    m_state.due_at = m_tools.memory.glimpses.next_deadline();
    m_state.awaited_pages.clear();
    for (const auto* target : m_targets.all()) {
      const auto& resolution = target->evidence.resolution;
      const bool is_current = resolution && m_state.current_archives.contains(resolution->archive);
      if (is_current && target->annotation_ids.empty() &&
          resolution->certainty != Certainty::sure) {
        m_state.awaited_pages.insert(page_of(target->route));
      }
      if (!m_state.due_at && !can_wait(*target) && (!is_current || resolution->is_provisional)) {
        m_state.due_at = m_settles_at.value_or(steady_clock::now());
      }
    }
  }

private:
  /// Whether a target's baseline can wait. Approved work with no edit since has nothing to report.
  bool can_wait(const TrackedTarget& target) const {
    return target.annotation_ids.empty() &&
           target.revision == m_tools.artifact.watcher().state().revision &&
           target.evidence.baseline.progress != Baseline::Progress::whole;
  }

  bool build(const std::vector<TrackedTarget*>& targets) {
    auto lacking = targets;
    std::erase_if(lacking, [&](const auto* target) { return !m_builder.needs_baseline(*target); });
    for (auto* target : lacking) {
      m_builder.keep_files(*target);
    }
    for (auto* target : lacking) {
      if (!m_hooks.is_stopping()) {
        m_builder.picture(*target);
        if (m_archives.contains(target->route)) {
          resolver_of(*target).resolve_if_unedited();
        }
        save(*target);
      }
    }
    for (auto* target : targets) {
      if (target->evidence.baseline.progress == Baseline::Progress::pictured &&
          !m_hooks.is_stopping() &&
          !(m_tools.artifact.is_live() && m_tools.artifact.watcher().state().problem)) {
        if (m_tools.artifact.is_live() && m_hooks.is_asked_again() &&
            m_tools.memory.postponed.insert(target->evidence.target_id).second) {
          return false;
        }
        // Stopping ends the browser, so what a load gave meanwhile says nothing about the page.
        if (!m_builder.complete(*target) || m_hooks.is_stopping()) {
          return false;
        }
        save(*target);
      }
    }
    return true;
  }

  /// Sorts targets by route and width, the sent ones first, since an agent may be waiting for them.
  static std::vector<TrackedTarget*> by_page(std::vector<TrackedTarget*> targets) {
    std::ranges::stable_sort(targets, {}, [](const TrackedTarget* target) {
      return std::tuple(!target->is_sent, target->route, target->width);
    });
    return targets;
  }

  Resolver resolver_of(TrackedTarget& target) {
    return {m_tools, target, m_archives[target.route], m_settles_at.has_value()};
  }

  void publish() {
    m_state.requests = m_tools.memory.glimpses.open_requests();
    m_hooks.publish(m_state);
  }

  void save(const TrackedTarget& target) {
    auto transaction = m_tools.store.begin();
    if (store::save_evidence(transaction, m_tools.session_id, target.evidence)) {
      for (const auto& id : target.annotation_ids) {
        store::touch_annotation(transaction, m_tools.session_id, id);
      }
      transaction.commit();
      m_hooks.publish(m_state);
    }
  }

  PassTools& m_tools;
  TrackedTargets& m_targets;
  const PassHooks& m_hooks;
  BaselineBuilder m_builder;
  EvidenceState m_state;
  std::map<std::string, artifact::Archive> m_archives;
  std::optional<steady_clock::time_point> m_settles_at;
};

} // namespace

std::optional<EvidenceState> update_evidence(PassTools& tools, EvidenceRequest request,
                                             const EvidenceState& before, const PassHooks& hooks) {
  TrackedTargets targets;
  auto transaction = tools.store.begin();
  const auto annotations = store::open_and_recently_closed(transaction, tools.session_id);
  const auto tracked = track_annotations(transaction, annotations, request, targets);
  const bool has_open_annotations = !targets.all().empty();
  auto watched = store::watched_approvals(transaction, tools.session_id);
  transaction.commit();
  if (!has_open_annotations && watched.empty()) {
    update_side_effects(tools, targets, annotations, {});
    return EvidenceState();
  }

  const auto files = tools.artifact.watcher().refresh();
  auto& memory = tools.memory;
  if (memory.content != files.content || !request.glimpses.empty()) {
    memory.undisturbed.clear();
  }
  if (std::exchange(memory.content, files.content) != files.content) {
    memory.judged_by.clear();
    memory.renderer.open.entries.clear();
  }
  ApprovalWatch approvals(tools, std::move(watched), targets);
  memory.glimpses.begin(files.content, tools.tabs.last, tools.tabs.count);
  for (auto& glimpse : request.glimpses) {
    memory.glimpses.take(std::move(glimpse), files.revision);
  }
  auto state = before.content == files.content ? before : EvidenceState{files.content};
  state.has_open_annotations = has_open_annotations;
  state.problem.reset();
  state.due_at.reset();
  EvidencePass pass(tools, targets, hooks, std::move(state));
  approvals.record(tools, {});
  if (!files.problem) {
    pass.begin();
  }
  if (!pass.build_baselines()) {
    return std::nullopt;
  }
  if (files.problem) {
    return EvidenceState{.content = files.content, .has_open_annotations = has_open_annotations};
  }
  pass.resolve();
  const auto& archives = pass.state().current_archives;
  if (tools.artifact.watcher().refresh().content != files.content ||
      approvals.record(tools, archives)) {
    return std::nullopt;
  }
  pass.state().regressions = approvals.regressions(tools, annotations, archives);
  pass.state().judged = judge_tracked_requests(tools, targets, tracked, archives);
  pass.set_next_pass();
  if (!pass.state().regressions.empty() || before.judged != pass.state().judged ||
      before.requests != pass.state().requests) {
    hooks.publish(pass.state());
  }
  update_side_effects(tools, targets, annotations, archives);
  hooks.answer(pass.state());
  pass.build_the_rest();
  return pass.state();
}

} // namespace vi::evidence
