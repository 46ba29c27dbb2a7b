#pragma once

// Why a target's resolution says what it does, or says nothing.

#include "util/json.hpp"

namespace vi::evidence {

struct Reason {
  enum class Kind {
    // The target has not been looked for.
    still_looking,
    awaits_tab,
    failure,
    no_record,
    not_shown,
    too_large,
    needs_tab,
    untraced,
    no_source,
    not_reloaded,
    not_loaded_since,
    broken,
    sign_in,
    other_route,
    other_page,
    failed_request,
    other_state,
    // The target was not found, but that need not be the edit's work.
    absent,
    // The target was found, but it cannot be told whether it changed.
    other_conditions,
    handled,
    changes_by_itself,
    other_data,
    not_copied,
    not_reproduced,
    // Remarks that go with an answer.
    noise,
    surroundings,
    choice_lost,
  };

  Kind kind = Kind::failure;
  /// An error, a folder or a condition. For some kinds it is the whole sentence.
  std::string detail;
  /// What the reason says of the page was seen in the person's tab, and not in headless Chromium.
  bool is_in_tab = false;

  bool operator==(const Reason&) const = default;
};

constexpr auto names_of(Reason::Kind /*unused*/) {
  return std::array{
      "still-looking",     "awaits-tab",  "failure",    "no-record",        "not-shown",
      "too-large",         "needs-tab",   "untraced",   "no-source",        "not-reloaded",
      "not-loaded-since",  "broken",      "sign-in",    "other-route",      "other-page",
      "failed-request",    "other-state", "absent",     "other-conditions", "handled",
      "changes-by-itself", "other-data",  "not-copied", "not-reproduced",   "noise",
      "surroundings",      "choice-lost"};
}

inline void describe(json::Object& object, Reason& reason) {
  object.field("kind", reason.kind);
  object.defaulted("detail", reason.detail);
  object.defaulted("isInTab", reason.is_in_tab);
}

/// The reason in words, for the person and the agent alike.
std::string words_for(const Reason& reason);
std::optional<std::string> words_if_any(const std::optional<Reason>& reason);

} // namespace vi::evidence
