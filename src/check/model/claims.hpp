#pragma once

// What the caller expects of the page, and whether the rendered page bears it out.

#include "check/model/finding.hpp"

namespace vi::check {

/// Text, or a control of a role and perhaps a name. web/probe/check/claims/presence.ts looks for
/// it.
struct Sought {
  std::optional<std::string> text;
  std::optional<std::string> role;
  std::optional<std::string> name;

  bool operator==(const Sought&) const = default;
};

/// web/probe/check/base/task.ts documents the values, but for the last two, which are for an image:
/// its words were read and these are not among them, or its words were not read.
enum class Presence { shown, absent, unsure, hidden, partly, unrecognised, unread };

constexpr auto names_of(Presence /*unused*/) {
  return std::array{"shown", "absent", "unsure", "hidden", "partly", "unrecognised", "unread"};
}

/// The presence in one view of each thing sought, in the order that they were sought.
struct Answer {
  View view;
  std::vector<Presence> presences;
};

enum class Importance { must, should, nice };

constexpr auto names_of(Importance /*unused*/) {
  return std::array{"must", "should", "nice"};
}

enum class Standing { satisfied, violated, uncertain };

constexpr auto names_of(Standing /*unused*/) {
  return std::array{"satisfied", "violated", "uncertain"};
}

struct GradedClaim {
  /// The claim without its prefix, such as `must:`.
  std::string text;
  Importance importance = Importance::must;
  Standing status = Standing::uncertain;
  /// What was seen, or why it cannot be measured. One sentence.
  std::string evidence;
};

/// Lists what to look for in the page. Fails, naming the claim, if a claim is empty.
std::vector<Sought> sought_by(const std::vector<std::string>& claims);

/// The presence of each thing in an image, from the words that were read in it, if any were.
std::vector<Presence> presences_in_image(const std::vector<Sought>& sought,
                                         const std::optional<std::string>& words);

/// Grades each claim. `answers` must answer what `sought_by` gave for the same claims.
std::vector<GradedClaim> grade(const std::vector<std::string>& claims,
                               const std::vector<Answer>& answers);

} // namespace vi::check
