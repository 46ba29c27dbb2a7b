#pragma once

// An app can show something else in place of the page that was meant. What is missing from that
// has not been deleted, and what stands in its place is not the target reworded.

#include "resolution/comparison.hpp"

namespace vi::evidence {

enum class Obstacle { error, sign_in, other_route, other_page, failed_request, other_state };

/// Whether a page seems to ask for a sign-in, which the one that was `meant` did not.
bool asks_for_sign_in(const resolution::Outline& meant, const resolution::Outline& now);

/// Why what the comparison says of `target` is not to be believed, if it is not.
std::optional<Obstacle> obstacle_to(const resolution::Outline& meant,
                                    const resolution::Outline& now,
                                    const resolution::Mapping& mapping,
                                    const resolution::Anchor& target, resolution::Outcome outcome);

enum class Viewer { headless, tab };

/// As the reason why a target has not been looked for. `shown` is the page that was met, if any.
std::string reason_for(Obstacle obstacle, Viewer viewer, const resolution::Outline* shown);

} // namespace vi::evidence
