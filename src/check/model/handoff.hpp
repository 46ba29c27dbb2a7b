#pragma once

// The Report, distilled for a caller that only wants the decision.

#include "check/model/report.hpp"

namespace vi::check {

/// The facts that a Report holds only as sentences.
struct Reservations {
  bool has_brief = false;
  bool lacks_origins = false;
};

/// Leaves `artifact` empty.
Handoff handoff_of(const Report& report, Reservations reservations);

/// A finding's selectors, views, widths and source line, such as "`#plans` at mobile, 320-612 px
/// wide; index.html:41".
std::string place_of(const Finding& finding);

/// Adds a model's opinions to a finished Report. All that they can do there is raise open
/// questions.
void add_opinions(Report& report, std::vector<Opinion> opinions, Judging judging);

} // namespace vi::check
