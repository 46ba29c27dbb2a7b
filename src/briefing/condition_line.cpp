#include "briefing/condition_line.hpp"

#include "util/text.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace vi::briefing {
namespace {

using evidence::PageSetting;

constexpr std::size_t k_most_settings = 3;
constexpr std::size_t k_max_bytes = 60;

bool is_theme(const PageSetting& setting) {
  const auto words = util::to_lower(setting.name + " " + setting.value);
  return setting.kind != "style" && words.find("dark") != std::string::npos;
}

std::string words_for_setting(const PageSetting& setting) {
  const auto written = setting.value.empty() ? setting.name : setting.name + "=" + setting.value;
  const auto* kind = setting.kind == "class" ? "class" : "setting";
  const auto on = setting.on == "html" || setting.on == "body" ? setting.on : "the page";
  return fmt::format("the {} {} on {}", kind, util::quote(written, k_max_bytes), on);
}

} // namespace

std::string condition_line(const evidence::Baseline& baseline) {
  const auto& conditions = baseline.conditions;
  std::vector<std::string> named;
  const auto& as_loaded = baseline.loads.settings;
  for (const auto& setting : conditions.page.value_or(std::vector<PageSetting>())) {
    const bool is_persons = as_loaded && std::ranges::count(*as_loaded, setting) == 0;
    if ((is_persons || is_theme(setting)) && named.size() < k_most_settings) {
      named.push_back(words_for_setting(setting));
    }
  }
  for (const auto& [feature, value] : conditions.media) {
    // Most screens have a wide gamut, and hardly a page asks.
    if (feature != "color-gamut") {
      named.push_back(util::quote(fmt::format("{}: {}", feature, value), k_max_bytes));
    }
  }
  if (conditions.pixel_ratio != 1 && conditions.pixel_ratio != 2) {
    named.push_back(fmt::format("a pixel ratio of {:.3g}", conditions.pixel_ratio));
  }
  return named.empty() ? "" : fmt::format("  Seen with {}.\n", util::join(named, ", "));
}

} // namespace vi::briefing
