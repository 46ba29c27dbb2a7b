#include "browser/locate.hpp"

#include "util/process.hpp"
#include "util/text.hpp"

#include <array>

namespace vi::browser {
namespace {

// The headless shell comes first because it starts several times faster.
constexpr std::array k_candidates{
    "chromium-headless-shell",
    "chrome-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "microsoft-edge",
    "brave-browser",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge",
    "/Applications/Brave Browser.app/Contents/MacOS/Brave Browser",
};

} // namespace

std::optional<fs::path> find_chromium() {
  if (const auto chosen = util::environment_variable("VISUAL_INTENT_CHROMIUM")) {
    return util::find_program(*chosen);
  }
  for (const char* name : k_candidates) {
    if (auto found = util::find_program(name)) {
      return found;
    }
  }
  return std::nullopt;
}

fs::path require_chromium() {
  if (const auto found = find_chromium()) {
    return fs::absolute(*found);
  }
  if (const auto chosen = util::environment_variable("VISUAL_INTENT_CHROMIUM")) {
    throw util::unavailable("VISUAL_INTENT_CHROMIUM is " + util::quote(*chosen, 300) +
                            ", which is not a program. Set it to the path of Chromium, Chrome, "
                            "Edge or Brave, or unset it.");
  }
  throw util::unavailable("No browser was found to draw pages with. Install Chromium, Chrome, Edge "
                          "or Brave, or set VISUAL_INTENT_CHROMIUM to the path of one.");
}

} // namespace vi::browser
