#pragma once

// What the person said, drew and shot for one Annotation. web/protocol/turn.ts documents the
// fields.

#include "annotation/reference_image.hpp"
#include "annotation/subject.hpp"

namespace vi::annotation {

constexpr std::size_t k_max_strokes = 50;
constexpr std::size_t k_max_shots = 40;
constexpr std::size_t k_max_frames = 12;
constexpr std::size_t k_max_steps = 200;
constexpr std::size_t k_max_log_bytes = std::size_t{512} << 10U;

enum class Shape { loop, arrow, cross_out, stroke };

constexpr auto names_of(Shape /*unused*/) {
  return std::array{"loop", "arrow", "cross-out", "stroke"};
}

struct Stroke {
  std::int64_t number = 1;
  Shape shape = Shape::stroke;
  std::vector<Enclosed> touches;
  std::optional<Enclosed> from;
  std::optional<Enclosed> to;
};

enum class ShotKind { viewport, element, frame, ink };

constexpr auto names_of(ShotKind /*unused*/) {
  return std::array{"viewport", "element", "frame", "ink"};
}

struct Shot {
  ShotKind kind = ShotKind::viewport;
  std::int64_t number = 1;
  std::optional<std::int64_t> recording;
  /// The shell gives only its `sha256`.
  ReferenceImage image;
  std::string route;
  std::optional<Description> of;
  std::optional<std::int64_t> elapsed_ms;
};

enum class StepKind { click, type, choose, key, scroll, route };

constexpr auto names_of(StepKind /*unused*/) {
  return std::array{"click", "type", "choose", "key", "scroll", "route"};
}

struct Step {
  StepKind kind = StepKind::click;
  std::int64_t recording = 1;
  std::int64_t after_frame = 0;
  std::optional<Description> on;
  std::optional<std::string> text;
};

struct Speech {
  std::vector<std::string> engines;
  std::vector<std::string> unsure;
};

/// The labelled sheet of a recording's frames, which the service makes.
struct RecordingSheet {
  std::int64_t recording = 1;
  /// The hash of the JPEG.
  std::string picture;
};

struct Turn {
  /// The shell's own, and opaque here.
  json::Raw log{"[]"};
  std::vector<Stroke> strokes;
  std::vector<Shot> shots;
  std::vector<Step> steps;
  std::optional<Speech> speech;
  std::vector<RecordingSheet> sheets;

  bool is_empty() const {
    return strokes.empty() && shots.empty() && !speech;
  }
};

// These are also the store's format: a field may be added, but none renamed or made required.
void describe(json::Object& object, Speech& speech);
void describe(json::Object& object, Turn& turn);

/// Fails, naming the limit.
void check_limits(const Turn& turn);

/// Such as `shot 2`, `ink 1` or `recording 1 frame 3`.
std::string title_of(const Shot& shot);

} // namespace vi::annotation
