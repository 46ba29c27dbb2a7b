#pragma once

#include "util/files.hpp"

#include <optional>

namespace vi::browser {

/// The browser to run headless: `VISUAL_INTENT_CHROMIUM`, else the first Chromium, Chrome, Edge or
/// Brave that is installed.
std::optional<fs::path> find_chromium();

/// The same, but fails with the remedy if there is none.
fs::path require_chromium();

} // namespace vi::browser
