#pragma once

// What is known of one target. web/protocol/evidence.ts documents the fields that the shell sees.

#include "annotation/style_rule.hpp"
#include "annotation/subject.hpp"
#include "evidence/tab_state.hpp"
#include "resolution/change.hpp"
#include "resolution/mapping.hpp"

namespace vi::evidence {

struct Candidate {
  std::string selector;
  std::string label;
  annotation::PointedTarget target;
  std::optional<std::string> picture;
};

/// What became of a target in one state of the files.
struct Finding {
  std::string archive;
  std::string revision;
  bool edited = true;
  /// None if it has not been looked for, and then `reason` says why.
  std::optional<Outcome> outcome;
  std::optional<std::string> reason;
  bool awaits_state = false;
  /// The app may not have taken up the edit yet, so it is looked at once more.
  bool is_provisional = false;
  /// The browser could not look, and might another time.
  bool failed = false;
  bool chosen = false;
  /// The outline that was searched, and the glimpse if it is of one.
  std::optional<std::string> outline;
  std::optional<std::string> glimpse;
  /// What the page loaded.
  std::vector<std::string> paths;
  /// These four are set if it is matched or recovered.
  std::optional<Anchor> anchor;
  std::optional<std::string> selector;
  std::optional<annotation::PointedTarget> now;
  std::vector<annotation::StyleRule> styles;
  std::vector<Candidate> candidates;
  std::optional<bool> changed;
  std::vector<Change> changes;
  std::optional<std::string> after;
  /// What goes wrong as the page loads and was not known to when it was pointed at, in sentences.
  std::vector<std::string> breakages;
};

/// The page as it was when a target was pointed at.
struct Baseline {
  std::optional<std::string> archive;
  std::optional<std::string> still;
  bool dark = false;
  /// What the page loaded, which may be more than it refers to statically.
  std::vector<std::string> paths;
  /// Stands for the remote origins that it was drawn with.
  std::string origins_mark;
  /// The browser could not look, and might another time.
  bool failed = false;
  std::optional<std::string> picture;
  std::optional<std::string> no_picture;
  std::vector<annotation::StyleRule> styles;
  /// In the page as it loads or, if only the tab showed it, in the still.
  std::optional<Place> place;
  bool is_only_in_tab = false;
  /// Set if only the tab showed it, and for any target in an app's still.
  std::optional<TabState> in_tab;
  /// The page as it loads has it with other words than the person saw.
  bool differs_from_still = false;
  /// How many of the app's requests failed as it loaded.
  std::int64_t failures = 0;
  /// What went wrong as it loaded, in sentences.
  std::vector<std::string> breakages;
};

struct Evidence {
  std::string target_id;
  Baseline baseline;
  std::optional<Trail> trail;
  std::optional<Finding> finding;
  /// The id of the last of the person's choices that has been taken up.
  std::optional<std::string> choice_id;
};

/// The store's format: a field may be added, but none renamed or made required.
void describe(json::Object& object, Evidence& evidence);

} // namespace vi::evidence
