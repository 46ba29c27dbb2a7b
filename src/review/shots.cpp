#include "review/shots.hpp"

#include "artifact/serving/entry.hpp"
#include "browser/reading/still_tab.hpp"
#include "review/stills.hpp"
#include "util/hidden_origin.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace vi::review {
namespace {

using annotation::k_max_ink_bytes;
using Scene = protocol::PostedScene;

constexpr double k_max_viewport_pixels = 10'000;
constexpr std::size_t k_most_ink_paths = 100;
constexpr std::string_view k_path_characters = "MLHVCSQTAZmlhvcsqtaz0123456789 \t\r\n,.eE+-";

void check_ink(const std::vector<std::string>& paths) {
  std::size_t bytes = 0;
  for (const auto& path : paths) {
    if (path.find_first_not_of(k_path_characters) != std::string::npos) {
      throw util::invalid("A shot's ink must be SVG path data.");
    }
    bytes += path.size();
  }
  if (paths.size() > k_most_ink_paths || bytes > k_max_ink_bytes) {
    throw util::too_large(fmt::format("A shot's ink is limited to {} paths and {} bytes.",
                                      k_most_ink_paths, k_max_ink_bytes));
  }
}

void check_scene(const Scene& scene) {
  const auto [width, height] = scene.viewport;
  if (std::min(width, height) < 1 || std::max(width, height) > k_max_viewport_pixels) {
    throw util::invalid(fmt::format("A shot's viewport must be 1 to {:.0f} pixels each way.",
                                    k_max_viewport_pixels));
  }
  if (!scene.route.starts_with('/')) {
    throw util::invalid("A shot's route must start with a slash.");
  }
  const auto& box = scene.view.box;
  if (box && (box->x >= width || box->y >= height || box->width <= 0 || box->height <= 0 ||
              box->x + box->width <= 0 || box->y + box->height <= 0)) {
    throw util::invalid("A shot's box must lie at least partly in its viewport.");
  }
  check_ink(scene.view.ink);
}

std::string draw(browser::Chromium& chromium, const browser::TabSettings& settings,
                 const Scene& scene, std::string_view still) {
  try {
    const auto tab = chromium.open(settings);
    const auto route =
        scene.is_error_text.value_or(false) ? std::string(artifact::k_blank_path) : scene.route;
    browser::draw_still(*tab, settings, route, still);
    return browser::take_shot(*tab, scene.view);
  } catch (const util::Failure& failure) {
    throw util::without_origin(failure, settings.own_origin);
  }
}

} // namespace

std::string draw_shot(browser::Chromium& chromium, artifact::Artifact& artifact,
                      std::string_view posted) {
  const auto line_end = posted.find('\n');
  if (line_end == std::string_view::npos) {
    throw util::invalid("A shot must be a line of JSON, and then a still.");
  }
  const auto scene = json::decode<Scene>(posted.substr(0, line_end), "The shot");
  check_scene(scene);
  const auto still = take_files(artifact, scene.revision, posted.substr(line_end + 1));
  const auto kept = prepare_to_draw(artifact, scene.revision, scene.route, still);
  auto tab = artifact.tab_for_still(kept.archive);
  tab.width = static_cast<std::int64_t>(scene.viewport.width);
  tab.height = static_cast<std::int64_t>(scene.viewport.height);
  tab.media = kept.conditions.media;
  return draw(chromium, tab, scene, still);
}

} // namespace vi::review
