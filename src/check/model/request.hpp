#pragma once

#include "util/json.hpp"

#include <array>

namespace vi::check {

enum class Mode { page, cards, deck, picture };

constexpr auto names_of(Mode /*unused*/) {
  return std::array{"page", "cards", "deck", "picture"};
}

enum class ColorScheme { light, dark };

constexpr auto names_of(ColorScheme /*unused*/) {
  return std::array{"light", "dark"};
}

/// The width at which a sweep starts, as in web/probe/check/sweep/readings.ts.
constexpr std::int64_t k_narrowest_swept = 320;

struct Viewport {
  std::string name;
  std::int64_t width = 0;
  std::int64_t height = 0;
};

/// How to look at an artifact.
struct Request {
  /// None means the presets.
  std::vector<Viewport> viewports;
  /// None means that a page is swept unless viewports are named.
  std::optional<bool> sweep;
  ColorScheme color_scheme = ColorScheme::light;
  /// None means whatever the page's markup says.
  std::optional<Mode> mode;
  std::optional<std::string> card_format;
  /// The slides to check, numbered from 1. None means all.
  std::vector<std::int64_t> slides;
  std::int64_t max_images = 3;
  std::optional<std::string> brief;
  std::vector<std::string> expect;
  /// Whether to ask a model about the brief, and the claims that stay uncertain.
  bool judge = false;
};

inline std::vector<Viewport> viewports_of(const Request& request) {
  return request.viewports.empty()
             ? std::vector<Viewport>{{"desktop", 1440, 900}, {"mobile", 390, 844}}
             : request.viewports;
}

inline bool sweeps(const Request& request, Mode mode) {
  return mode == Mode::page && request.sweep.value_or(request.viewports.empty());
}

inline void describe(json::Object& object, Viewport& viewport) {
  object.field("name", viewport.name);
  object.field("width", viewport.width);
  object.field("height", viewport.height);
}

} // namespace vi::check
