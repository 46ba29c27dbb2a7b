#pragma once

// What is known of one target.

#include "annotation/style_rule.hpp"
#include "annotation/subject.hpp"
#include "evidence/model/appearance.hpp"
#include "evidence/model/breakage.hpp"
#include "evidence/model/conditions.hpp"
#include "evidence/model/gap.hpp"
#include "evidence/model/reason.hpp"
#include "evidence/model/tab_state.hpp"

namespace vi::evidence {

struct Candidate {
  std::string selector;
  std::string label;
  annotation::PointedTarget target;
  std::optional<std::string> picture;
};

/// What showed the page after an edit, the least trusted first.
enum class Witness { load, out_of_sight, stage };

constexpr auto names_of(Witness /*unused*/) {
  return std::array{"load", "out-of-sight", "stage"};
}

/// How far a witness can speak of a target. A better witness is still wanted unless it is `sure`.
enum class Certainty { none, found, partial, sure };

constexpr auto names_of(Certainty /*unused*/) {
  return std::array{"none", "found", "partial", "sure"};
}

/// The blobs that one rendering of a page is kept as.
struct PageRecord {
  std::string outline;
  std::optional<std::string> survey;
  std::optional<std::string> still;
};

/// What became of a target in one state of the files.
struct TargetResolution {
  std::string archive;
  std::string revision;
  bool edited = true;
  /// None if the target has not been looked for, and then `reason` says why.
  std::optional<Outcome> outcome;
  std::optional<Reason> reason;
  Witness witness = Witness::load;
  Certainty certainty = Certainty::none;
  /// The tab's time of the glimpse that was judged.
  double seen_at = 0;
  /// The app may not have taken up the edit yet, so the target is looked at once more.
  bool is_provisional = false;
  bool chosen = false;
  /// The page that was searched.
  std::optional<PageRecord> page;
  /// What the page loaded.
  std::vector<std::string> paths;
  /// These four fields are set if the target is matched or recovered.
  std::optional<Anchor> anchor;
  std::optional<std::string> selector;
  std::optional<annotation::PointedTarget> now;
  std::vector<annotation::StyleRule> styles;
  std::vector<Candidate> candidates;
  /// Whether the target changed. False only if it was shown not to have.
  std::optional<bool> changed;
  std::vector<Change> changes;
  /// Where `changed` is not known: what differs that the server's data may have done.
  std::vector<Change> possible_changes;
  std::optional<std::string> after;
  /// Takes the place of the baseline's picture, if the change is in a state such as hover.
  std::optional<std::string> before;
  /// What the picture lacks.
  std::optional<std::string> caption;
  /// What goes wrong on the page and was not known to when it was pointed at, in sentences.
  std::vector<std::string> breakages;

  bool has_reason(Reason::Kind kind) const {
    return reason && reason->kind == kind;
  }
};

/// A target in one rendering of the revision that it was pointed at in.
struct Sighting {
  PageRecord page;
  Anchor anchor;
  std::optional<Appearance> appearance;
  std::vector<Breakage> breakages;

  Place place() const {
    return {page.outline, anchor};
  }
};

/// What loads of that revision showed, apart from the target.
struct Loads {
  /// The second load has another clock and other random numbers. A saved page with no scripts needs
  /// none.
  std::optional<PageRecord> first;
  std::optional<PageRecord> second;
  /// An app was edited before it could be loaded, so `first` and `second` are of a later revision.
  bool are_later = false;
  /// Where headless Chromium cannot show the page, the tab's own load of it.
  std::optional<PageRecord> in_tab;
  /// The settings that the page loads with, which the person's were put in place of.
  std::optional<std::vector<PageSetting>> settings;
  /// How many of the app's requests failed in the first load.
  std::int64_t failures = 0;
};

/// The page as it was when a target was pointed at.
struct Baseline {
  enum class Progress { none, pictured, whole };

  Progress progress = Progress::none;
  std::optional<std::string> archive;
  std::optional<std::string> still;
  Conditions conditions;
  std::string root_acts;
  /// The tab's time of the still.
  double taken_at = 0;
  /// What the page loaded, which may be more than it refers to statically.
  std::vector<std::string> paths;
  /// Stands for the remote origins that the page was drawn with.
  std::string origins_mark;
  std::optional<std::string> picture;
  /// Why there is no picture. After a `failure` it is tried again.
  std::optional<Reason> no_picture;
  /// What the picture lacks.
  std::optional<std::string> caption;
  std::vector<Gap> gaps;
  /// The rules that won in the person's tab.
  std::vector<annotation::StyleRule> styles;
  /// The target as a load of the same revision showed it, if only that could name its source.
  std::optional<annotation::PointedTarget> traced;
  /// The target in the still, and the state that it was in there.
  std::optional<Sighting> seen;
  TabState state;
  /// The target in the first load, if that shows it.
  std::optional<Sighting> loaded;
  /// The first load showed the target just as the person saw it.
  bool is_reproduced = false;
  /// The tab's own load of the page showed the target.
  bool loads_in_tab = false;
  Loads loads;
};

constexpr auto names_of(Baseline::Progress /*unused*/) {
  return std::array{"none", "pictured", "whole"};
}

struct Evidence {
  std::string target_id;
  Baseline baseline;
  std::optional<Trail> trail;
  std::optional<TargetResolution> resolution;
  /// The id of the last of the person's choices that has been taken up.
  std::optional<std::string> choice_id;
};

/// The store's format: a field may be added, but none renamed or made required.
void describe(json::Object& object, Evidence& evidence);

} // namespace vi::evidence
