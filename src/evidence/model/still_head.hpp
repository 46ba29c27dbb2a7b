#pragma once

// All that the service reads of a still. web/probe/past/page-past.ts mirrors this.

#include "evidence/model/breakage.hpp"
#include "evidence/model/conditions.hpp"
#include "protocol/limits.hpp"

namespace vi::evidence {

/// Times are the tab's, in milliseconds since the epoch.
struct StillHead {
  /// Stands for the copy of the page. Empty if there is none.
  std::string page_digest;
  /// Stands for all of the still that goes into drawing it.
  std::string drawing_digest;
  /// The copy was left out, for being larger than `k_max_still_bytes`.
  bool is_too_large = false;
  std::vector<std::string> resources;
  std::vector<std::string> sources;
  Conditions conditions;
  /// Stands for the acts that changed the attributes of the root and the body.
  std::string root_acts;
  double width = 0;
  double taken_at = 0;
  /// When the person last typed into the page, and when it last loaded or heard of an edit.
  double altered_at = 0;
  double updated_at = 0;
  /// A browser does not animate a tab that is in the background.
  bool is_in_background = false;
  /// The page listens for hot updates, and an edit brought none.
  bool is_stale = false;
  /// The ids of the targets that the person has put out of sight, as by scrolling a virtual list.
  std::vector<std::string> dismissed;
  /// The ids of the targets that were on the stage, as they were pointed at, when the app updated.
  std::vector<std::string> kept;
  std::vector<Breakage> breakages;
  /// What a saved page was kept from loading: each use, as the page names it, by its origin.
  std::map<std::string, std::vector<std::string>> blocked;
};

StillHead head_of(std::string_view still);

} // namespace vi::evidence
