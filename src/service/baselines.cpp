#include "service/baselines.hpp"

#include "service/archives.hpp"
#include "service/stills.hpp"

#include <algorithm>

namespace vi::service {
namespace {

using evidence::Baseline;
using resolution::Anchor;
using resolution::NodeIndex;

constexpr std::size_t k_most_state_peers = 8;
constexpr const char* k_no_record = "The page changed before a record of it could be kept.";
constexpr const char* k_not_found = "The target is not in the record of the page.";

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

bool has_same_start_tag(const annotation::PointedTarget& one,
                        const annotation::PointedTarget& other) {
  const auto is_own = [](const auto& stamp) {
    return stamp.relation == annotation::StampRelation::own;
  };
  return one.stamp && other.stamp && is_own(*one.stamp) && is_own(*other.stamp) &&
         one.stamp->line == other.stamp->line && one.stamp->column == other.stamp->column;
}

/// Draws the cases of one archive and setting, keeping the page and the latest still open.
class Sitting {
public:
  Sitting(Studio& studio, std::string archive, Setting setting)
      : m_studio(studio), m_archive(std::move(archive)), m_setting(std::move(setting)) {}

  void draw(const annotation::PointedTarget& pointed, const std::optional<std::string>& still_blob,
            Baseline& baseline) {
    auto* still = still_blob ? &drawn(*still_blob) : nullptr;
    const auto seen = still != nullptr ? still->inspector.find(pointed) : std::nullopt;
    if (seen) {
      baseline.picture = m_studio.picture(*still, *seen);
    }
    auto& loaded = page();
    for (auto& path : loaded.inspector.resources()) {
      if (std::ranges::find(baseline.paths, path) == baseline.paths.end()) {
        baseline.paths.push_back(std::move(path));
      }
    }

    const auto anchor = seen ? counterpart(pointed, *still, *seen) : loaded.inspector.find(pointed);
    if (anchor && loaded.inspector.can_show(*anchor)) {
      baseline.place = {loaded.outline, *anchor};
      baseline.styles = m_studio.styles(loaded, *anchor);
      baseline.differs_from_still = seen && words_at(*still, *seen) != words_at(loaded, *anchor);
      if (!baseline.picture) {
        baseline.picture = m_studio.picture(loaded, *anchor);
      }
    } else if (seen) {
      baseline.place = {still->outline, *seen};
      baseline.styles = m_studio.styles(*still, *seen);
      mark_state(*still, seen->element(), baseline);
    }
    if (!baseline.picture) {
      baseline.no_picture =
          baseline.place ? "The target takes up no room on the page." : k_not_found;
    }
  }

private:
  Rendering& page() {
    return m_page ? *m_page : m_page.emplace(m_studio.render(m_archive, m_setting));
  }

  Rendering& drawn(const std::string& blob) {
    if (m_still && m_still_blob == blob) {
      return *m_still;
    }
    m_still.reset();
    m_still_blob = blob;
    return m_still.emplace(
        m_studio.render(m_archive, m_setting, m_studio.context().blobs.get(blob)));
  }

  std::string words_at(const Rendering& rendering, const Anchor& anchor) {
    return anchor.words ? anchor.words->exact
                        : text_of(m_studio.outline(rendering.outline), anchor.element());
  }

  /// The target in the page as it loads. A selector alone may find a neighbour there, since the
  /// person may have sorted or filtered what they saw.
  std::optional<Anchor> counterpart(const annotation::PointedTarget& pointed,
                                    const Rendering& still, const Anchor& seen) {
    auto& loaded = page();
    if (still.outline == loaded.outline) {
      return seen;
    }
    auto selected = loaded.inspector.find(pointed);
    if (selected && has_same_start_tag(pointed, loaded.inspector.describe(*selected))) {
      return selected;
    }
    const auto location = m_studio.comparison(still.outline, loaded.outline).locate(seen);
    return location.outcome == resolution::Outcome::matched ? location.anchor : std::nullopt;
  }

  /// Records what will tell that the tab is in this state again.
  void mark_state(const Rendering& still, NodeIndex root, Baseline& baseline) {
    const auto& seen = m_studio.outline(still.outline);
    const auto& loaded = m_studio.outline(page().outline);
    const auto& mapping = m_studio.comparison(still.outline, page().outline).mapping();
    const auto is_only_in_tab = [&](NodeIndex node) {
      const auto fate = mapping.fate_of(node);
      return fate.outcome != resolution::Outcome::matched || !loaded[fate.node].rendered;
    };
    while (seen[root].parent > 0 && is_only_in_tab(seen[root].parent)) {
      root = seen[root].parent;
    }
    baseline.state_root = root;

    auto peers = children_of(seen, std::max(seen[root].parent, 0));
    std::ranges::sort(peers, {}, [&](NodeIndex peer) { return std::abs(peer - root); });
    for (const auto peer : peers) {
      if (baseline.state_peers.size() < k_most_state_peers && peer != root &&
          seen[peer].tag == seen[root].tag && seen[peer].rendered && is_only_in_tab(peer)) {
        baseline.state_peers.push_back(peer);
      }
    }
  }

  Studio& m_studio;
  std::string m_archive;
  Setting m_setting;
  std::optional<Rendering> m_page;
  std::optional<Rendering> m_still;
  std::string m_still_blob;
};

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
