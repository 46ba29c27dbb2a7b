#include "service/examination.hpp"

#include "service/app_search.hpp"
#include "service/baselines.hpp"
#include "service/elsewhere.hpp"
#include "service/page_search.hpp"
#include "store/annotations.hpp"

#include <algorithm>
#include <cmath>

namespace vi::service {
namespace {

using annotation::Annotation;

constexpr std::chrono::seconds k_time_for_glimpse{3};
constexpr double k_least_edge = 100;
constexpr double k_most_edge = 8000;

/// The page can forge a viewport and a route.
Setting setting_of(const annotation::Subject& subject) {
  const auto pixels = [](double edge) {
    return std::lround(std::clamp(edge, k_least_edge, k_most_edge));
  };
  return {subject.route.starts_with('/') ? subject.route : "/" + subject.route,
          pixels(subject.viewport.width), pixels(subject.viewport.height)};
}

/// One for each target. What has been sent comes first, since an agent may be waiting for it.
std::vector<Case> cases_of(store::Transaction& transaction, std::vector<Annotation> annotations) {
  std::stable_partition(annotations.begin(), annotations.end(),
                        [](const Annotation& each) { return !each.lifecycle.is_unsent(); });
  std::vector<Case> cases;
  std::map<std::string, std::size_t> places;
  for (const auto& annotation : annotations) {
    for (const auto& pointed : annotation.subject.targets) {
      const auto& id = pointed.target.target_id;
      if (places.try_emplace(id, cases.size()).second) {
        auto& added = cases.emplace_back(
            Case{.pointed = pointed,
                 .revision = annotation.subject.revision,
                 .setting = setting_of(annotation.subject),
                 .still = store::find_still(transaction, annotation.session_id, id),
                 .choice = store::find_choice(transaction, annotation.session_id, id),
                 .evidence = store::find_evidence(transaction, annotation.session_id, id)});
        added.setting.dark = added.still && added.still->dark;
      }
      cases[places[id]].annotation_ids.push_back(annotation.id);
    }
  }
  return cases;
}

std::vector<Annotation> to_examine(store::Transaction& transaction,
                                   std::vector<Annotation> annotations, const Errand& errand) {
  std::erase_if(annotations, [](const Annotation& each) { return each.lifecycle.is_closed(); });
  for (const auto& id : errand.closed_annotation_ids) {
    if (auto closed = store::find_annotation(transaction, id)) {
      annotations.push_back(std::move(*closed));
    }
  }
  return annotations;
}

bool is_provisional(const Case& examined) {
  const auto& evidence = examined.evidence;
  return evidence && evidence->finding && evidence->finding->is_provisional;
}

bool awaits_glimpse(const Case& examined) {
  const auto& evidence = examined.evidence;
  return evidence && evidence->finding && evidence->finding->awaits_state;
}

} // namespace

std::optional<Examined> examine(const Equipment& equipment, const std::string& session_id,
                                const Errand& errand, const Examined& before) {
  auto& context = equipment.context;
  auto transaction = context.store.begin();
  auto session = store::get_session(transaction, session_id);
  const auto annotations = store::open_and_recently_closed(transaction, session_id);
  auto cases = cases_of(transaction, to_examine(transaction, annotations, errand));
  transaction.commit();
  if (cases.empty()) {
    return Examined();
  }

  const auto watcher = context.pages.serve(session_id).watcher;
  const auto state = watcher->refresh();
  Examined examined{.content = state.content, .has_open_annotations = true};
  const auto goes_on = [&] {
    return !context.stopping && watcher->state().content == state.content;
  };
  Studio studio(equipment, std::move(session));
  prepare_baselines(studio, cases, [&] { return !context.stopping; });
  if (state.problem) {
    return examined;
  }

  std::map<Setting, std::vector<Case*>> by_setting;
  for (auto& each : cases) {
    by_setting[each.setting].push_back(&each);
  }
  const auto settles_at = studio.session().is_app() ? app_settles_at(studio, before) : std::nullopt;
  for (const auto& [setting, members] : by_setting) {
    const auto search = studio.session().is_app()
                            ? search_of_app(studio, members, errand.glimpses,
                                            {state.revision, settles_at.has_value()})
                            : search_of_page(studio, members, errand.glimpses);
    search->run(members, goes_on);
    examined.current_archives.insert(search->archive().id);
  }
  if (std::ranges::any_of(cases, is_provisional)) {
    examined.settles_at = settles_at;
  }
  // The tab has only now been asked for a glimpse, however long this examination took.
  const bool has_tab = context.attendance.tabs(session_id) > 0;
  if (settles_at && has_tab && before.content != state.content &&
      std::ranges::any_of(cases, awaits_glimpse)) {
    examined.settles_at =
        std::max(*settles_at, std::chrono::steady_clock::now() + k_time_for_glimpse);
  }
  if (watcher->refresh().content != state.content) {
    return std::nullopt;
  }
  examined.changed_elsewhere =
      changed_elsewhere(studio, annotations, examined.current_archives, before.changed_elsewhere);
  return examined;
}

} // namespace vi::service
