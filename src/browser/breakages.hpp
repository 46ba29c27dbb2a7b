#pragma once

#include "browser/chromium.hpp"

namespace vi::browser {

/// What went wrong as the tab's page loaded, in sentences that quote whatever the page wrote.
std::vector<std::string> breakages_in(Tab& tab);

} // namespace vi::browser
