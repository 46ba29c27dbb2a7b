#include "annotation/turn.hpp"

#include "util/failure.hpp"
#include "util/text.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace vi::annotation {
namespace {

constexpr std::size_t k_max_step_text_bytes = 400;

void require_at_most(std::size_t count, std::size_t limit, std::string_view what) {
  if (count > limit) {
    throw util::too_large(
        fmt::format("An Annotation is limited to {} {}, and this has {}.", limit, what, count));
  }
}

} // namespace

void describe(json::Object& object, Stroke& stroke) {
  object.field("number", stroke.number);
  object.field("shape", stroke.shape);
  object.field("touches", stroke.touches);
  object.field("from", stroke.from);
  object.field("to", stroke.to);
  // What a page claims is cut short, never refused.
  stroke.touches.resize(std::min(stroke.touches.size(), k_max_enclosed));
}

void describe(json::Object& object, Shot& shot) {
  object.field("kind", shot.kind);
  object.field("number", shot.number);
  object.field("recording", shot.recording);
  describe(object, shot.image);
  object.field("route", shot.route);
  object.field("of", shot.of);
  object.field("elapsedMs", shot.elapsed_ms);
}

void describe(json::Object& object, Step& step) {
  object.field("kind", step.kind);
  object.field("recording", step.recording);
  object.field("afterFrame", step.after_frame);
  object.field("on", step.on);
  object.field("text", step.text);
  if (step.text) {
    step.text = util::shorten(*step.text, k_max_step_text_bytes);
  }
}

void describe(json::Object& object, Speech& speech) {
  object.field("engines", speech.engines);
  object.field("unsure", speech.unsure);
}

void describe(json::Object& object, RecordingSheet& sheet) {
  object.field("recording", sheet.recording);
  object.field("picture", sheet.picture);
}

void describe(json::Object& object, Turn& turn) {
  object.defaulted("log", turn.log);
  object.defaulted("strokes", turn.strokes);
  object.defaulted("shots", turn.shots);
  object.defaulted("steps", turn.steps);
  object.field("speech", turn.speech);
  object.defaulted("sheets", turn.sheets);
}

void check_limits(const Turn& turn) {
  require_at_most(turn.strokes.size(), k_max_strokes, "strokes");
  require_at_most(turn.shots.size(), k_max_shots, "shots");
  require_at_most(turn.steps.size(), k_max_steps, "recorded steps");
  require_at_most(turn.log.text.size(), k_max_log_bytes, "bytes of ink, speech and steps");
  for (const auto& shot : turn.shots) {
    if (shot.recording) {
      const auto frames = std::ranges::count(turn.shots, shot.recording, &Shot::recording);
      require_at_most(static_cast<std::size_t>(frames), k_max_frames, "frames in a recording");
    }
  }
}

std::string title_of(const Shot& shot) {
  if (shot.recording) {
    return fmt::format("recording {} frame {}", *shot.recording, shot.number);
  }
  return fmt::format("{} {}", shot.kind == ShotKind::ink ? "ink" : "shot", shot.number);
}

} // namespace vi::annotation
