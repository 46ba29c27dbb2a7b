#pragma once

// Draws stills in a tab.

#include "browser/process/chromium.hpp"
#include "check/model/sighting.hpp"
#include "protocol/shared.hpp"

namespace vi::browser {

/// Draws a still, running none of the page's scripts. `route` is the page that it was taken of, and
/// the tab's own origin serves its stylesheets, images and fonts.
void draw_still(Tab& tab, const TabSettings& settings, const std::string& route,
                std::string_view still);

/// A JPEG of a drawn still just as it is scrolled, with ink on it, at most 1568 px each way.
/// The tab is of no further use.
std::string take_shot(Tab& tab, const ShotView& view);

} // namespace vi::browser
