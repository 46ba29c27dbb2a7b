#include "browser/locate.hpp"

#include "util/process.hpp"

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

} // namespace vi::browser
