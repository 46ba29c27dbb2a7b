#include "service/app_obstacles.hpp"

#include "util/url.hpp"

namespace vi::service {
namespace {

using evidence::Obstacle;

/// Servers add and drop a final slash as they please.
std::string_view bare_path(std::string_view route) {
  const auto path = util::without_query(route);
  return path.substr(0, path.find_last_not_of('/') + 1);
}

} // namespace

std::optional<Obstacle> obstacle_between(Studio& studio, const evidence::Place& meant,
                                         const Rendering& now, resolution::Outcome outcome) {
  return evidence::obstacle_to(studio.outline(meant.outline), studio.outline(now.outline),
                               studio.comparison(meant.outline, now.outline).mapping(),
                               meant.anchor, outcome);
}

std::optional<Obstacle> obstacle_in_load(Studio& studio, std::string_view route,
                                         const evidence::Place& meant, Rendering& now,
                                         resolution::Outcome outcome) {
  if (bare_path(now.inspector.arrival().path) == bare_path(route)) {
    return obstacle_between(studio, meant, now, outcome);
  }
  const bool is_sign_in =
      evidence::asks_for_sign_in(studio.outline(meant.outline), studio.outline(now.outline));
  return is_sign_in ? Obstacle::sign_in : Obstacle::other_route;
}

} // namespace vi::service
