#include "evidence/model/reason.hpp"

#include "evidence/model/still_head.hpp"

#include <fmt/core.h>

namespace vi::evidence {

std::string words_for(const Reason& reason) {
  using Kind = Reason::Kind;
  const auto& detail = reason.detail;
  const auto met = [&](std::string_view what, bool may_be_sign_in = false) {
    const auto* headless =
        may_be_sign_in ? "To the headless browser, which is not signed in, the app" : "The app";
    return fmt::format("{} {}. It is looked for when it is on the stage again.",
                       reason.is_in_tab ? "In the tab, the app" : headless, what);
  };
  const auto until = [](std::string_view what) {
    return fmt::format("{}. It is measured when the stage shows it as it was pointed at.", what);
  };
  switch (reason.kind) {
  case Kind::still_looking:
    return "The browser is still looking. Ask again in a moment.";
  case Kind::awaits_tab:
    return "The tab's copy of the page is on its way. Ask again in a moment.";
  case Kind::no_record:
    return "The page changed before a record of it could be kept.";
  case Kind::too_large:
    return fmt::format("A copy of the page would be over the limit of {} MB.",
                       k_max_still_bytes >> 20U);
  case Kind::untraced:
    return fmt::format(
        "It was not traced to a file under {}, where edits are looked for, so an edit may go "
        "unnoticed. If the app's source is elsewhere, open the app again with that root.",
        detail);
  case Kind::no_source:
    return "No edit has been noticed, but one to what shows only when signed in would not be, "
           "since "
           "the app's source is not known. Open the app again with its root.";
  case Kind::needs_tab:
    return "The headless browser, which is not signed in, did not get the page that was pointed "
           "at, "
           "which may be behind a sign-in page, and no tab has shown it. It is looked for when it "
           "is on the stage again.";
  case Kind::not_reloaded:
    return "Whether the site has changed is not known until the person reloads its tab.";
  case Kind::not_loaded_since:
    return "The site is seen only through the person's tab, which has not loaded this page since. "
           "It is looked for when they reload the page, or come back to it.";
  case Kind::sign_in:
    return met("seems to show a sign-in page", true);
  case Kind::other_route:
    return met("goes on to another route, as it might for a sign-in", true);
  case Kind::other_page:
    return met("shows little of the page that was pointed at, and may have failed to draw it");
  case Kind::failed_request:
    return met("lacks the target, but one of its requests failed, which may be why");
  case Kind::other_state:
    return "It was pointed at in a state that the page does not load in, such as an open dialog or "
           "a scrolled list. It is looked for when that state is on the stage again.";
  case Kind::absent:
    return "It is gone, but the page or its server's data may have done that, and not the edit.";
  case Kind::other_conditions:
    return until("The stage now has another " + detail);
  case Kind::handled:
    return until("It is in another state than it was, which would hide a change");
  case Kind::not_reproduced:
    return until("As the page loads, it does not look as it did when it was pointed at");
  case Kind::changes_by_itself:
    return "It changes by itself, so an edit's work cannot be told from that.";
  case Kind::other_data:
    return fmt::format("It differs{}, but the server's data may have done that, and not the edit.",
                       detail.empty() ? "" : " (" + detail + ")");
  case Kind::not_copied:
    return "Not all of it can be compared. " + detail;
  case Kind::noise:
    return "What differs from one load to the next, such as a clock, is not counted.";
  case Kind::choice_lost:
    return "What was chosen is not in the page as it loads, so it cannot be followed.";
  case Kind::broken:
  case Kind::not_shown:
  case Kind::failure:
  case Kind::surroundings:
    break;
  }
  return detail;
}

std::optional<std::string> words_if_any(const std::optional<Reason>& reason) {
  return reason ? std::optional(words_for(*reason)) : std::nullopt;
}

} // namespace vi::evidence
