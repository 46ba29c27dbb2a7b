#pragma once

#include "evidence/obstacle.hpp"
#include "service/studio.hpp"

namespace vi::service {

/// Why `outcome`, for the target at `meant`, is not to be believed of this rendering.
std::optional<evidence::Obstacle> obstacle_between(Studio& studio, const evidence::Place& meant,
                                                   const Rendering& now,
                                                   resolution::Outcome outcome);

/// The same for the app as headless Chromium loaded it at `route`.
std::optional<evidence::Obstacle> obstacle_in_load(Studio& studio, std::string_view route,
                                                   const evidence::Place& meant, Rendering& now,
                                                   resolution::Outcome outcome);

} // namespace vi::service
