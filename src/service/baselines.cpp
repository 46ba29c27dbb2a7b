#include "service/baselines.hpp"

#include "service/archives.hpp"
#include "service/sitting.hpp"
#include "service/stills.hpp"

namespace vi::service {
namespace {

using evidence::Baseline;

constexpr const char* k_no_record = "The page changed before a record of it could be kept.";

bool needs_baseline(const Studio& studio, const Case& examined) {
  if (!examined.evidence) {
    return true;
  }
  const auto& baseline = examined.evidence->baseline;
  const bool has_late_still = examined.still && examined.still->blob != baseline.still;
  return baseline.failed || has_late_still || baseline.origins_mark != studio.origins_mark();
}

/// For a target that came with no still, the files on disk will do until they are edited.
void record_late(Studio& studio, Case& examined) {
  auto& context = studio.context();
  const auto& session = studio.session();
  const auto archive = archive_at(context, session, examined.revision, examined.setting.route, {});
  if (archive) {
    examined.still = {.archive = *archive, .revision = examined.revision};
    auto transaction = context.store.begin();
    store::add_still(transaction, session.id, examined.pointed.target.target_id, *examined.still);
    transaction.commit();
  }
}

void keep(Studio& studio, Case& examined, Baseline baseline) {
  baseline.origins_mark = studio.origins_mark();
  evidence::Evidence evidence{examined.pointed.target.target_id, std::move(baseline)};
  // Failing again changes nothing that was said about the files now.
  if (examined.evidence && examined.evidence->baseline.failed && evidence.baseline.failed) {
    evidence.finding = examined.evidence->finding;
  }
  examined.evidence = std::move(evidence);
  studio.save(examined);
}

} // namespace

void prepare_baselines(Studio& studio, std::vector<Case>& cases,
                       const std::function<bool()>& goes_on) {
  // Every record is made before anything is drawn, since the files may be edited meanwhile.
  std::map<std::pair<std::string, Setting>, std::vector<Case*>> sittings;
  for (auto& examined : cases) {
    if (!needs_baseline(studio, examined)) {
      continue;
    }
    if (!examined.still) {
      record_late(studio, examined);
    }
    if (examined.still) {
      sittings[{examined.still->archive, examined.setting}].push_back(&examined);
    } else {
      keep(studio, examined, {.no_picture = k_no_record});
    }
  }

  for (const auto& [key, members] : sittings) {
    Sitting sitting(studio, key.first, key.second);
    std::optional<std::string> failure;
    for (auto* examined : members) {
      if (!goes_on()) {
        return;
      }
      const auto still = examined->still.value_or(store::Still());
      Baseline baseline{
          .archive = still.archive, .still = still.blob, .dark = still.dark, .paths = still.paths};
      try {
        if (!failure) {
          sitting.draw(examined->pointed, still.blob, baseline);
        }
      } catch (const util::Failure& error) {
        failure = error.what();
      }
      if (failure) {
        baseline.failed = true;
        baseline.no_picture = failure;
      }
      keep(studio, *examined, std::move(baseline));
    }
  }
}

} // namespace vi::service
