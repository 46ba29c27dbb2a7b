#pragma once

// Records a target as the person saw it, and finds out whether a load shows it the same.

#include "evidence/engine/pass_tools.hpp"

namespace vi::evidence {

class BaselineBuilder {
public:
  explicit BaselineBuilder(PassTools& tools) : m_tools(tools) {}

  /// Whether the target has no baseline, or one that may come out otherwise now.
  bool needs_baseline(const TrackedTarget& target) const;

  /// Archives the files on disk for a target that came with no still, unless they have been edited.
  void keep_files(TrackedTarget& target);

  /// The first step of a baseline, from the target's still: all that a briefing needs.
  void picture(TrackedTarget& target);

  /// The second step, from loads of the same revision. Gives false if it is to be tried once more,
  /// since a page's first failure to load may have been the browser's.
  bool complete(TrackedTarget& target);

  /// Where headless Chromium cannot show the page, has the tab load it once more, to learn what
  /// differs between loads. Returns whether that load has just been added.
  bool add_load_in_tab(TrackedTarget& target);

private:
  void picture_still(TrackedTarget& target, const std::string& still);
  void add_loads(TrackedTarget& target);
  void add_loads(TrackedTarget& target, const Renderer::Shared& loaded);
  void add_source(TrackedTarget& target, Rendering& loaded, const Anchor& anchor);
  void add_later_loads(TrackedTarget& target);
  std::optional<Anchor> counterpart(const TrackedTarget& target, Rendering& loaded);
  bool is_reproduced(const Baseline& baseline, const Sighting& seen, const Sighting& loaded);
  TabState state_of(const Baseline& baseline, const Sighting& seen);

  PassTools& m_tools;
};

/// A load that is wanted only for its record. It is made once for all the targets of a review
/// that give the same `not_before`.
PageRecord record_of_load(PassTools& tools, const std::string& archive,
                          const RenderSettings& settings, const browser::Load& load,
                          std::chrono::steady_clock::time_point not_before = {});

/// Why a load of the app shows something else than the page that was meant, if it does.
std::optional<Reason::Kind> obstacle_in_load(const resolution::Comparison& comparison,
                                             const Anchor& target, Outcome outcome,
                                             std::string_view route, Rendering& loaded);

} // namespace vi::evidence
