#pragma once

// What was on the stage and is missing from a picture of it.

#include "util/json.hpp"

namespace vi::evidence {

struct Gap {
  /// A `file` has changed on disk before it could be kept. The others could not be copied.
  enum class Kind { frame, canvas, image, video, font, stylesheet, shadow, highlight, file };

  Kind kind = Kind::image;
  std::optional<std::string> what;
  /// The picture is of the tab's real pixels, so only the copy lacks it.
  bool is_pictured = false;

  bool operator==(const Gap&) const = default;
};

constexpr auto names_of(Gap::Kind /*unused*/) {
  return std::array{"frame",      "canvas", "image",     "video", "font",
                    "stylesheet", "shadow", "highlight", "file"};
}

inline void describe(json::Object& object, Gap& gap) {
  object.field("kind", gap.kind);
  object.field("what", gap.what);
  object.defaulted("isPictured", gap.is_pictured);
}

/// Says what a picture lacks. Nothing if there is no gap.
std::optional<std::string> caption_for(const std::vector<Gap>& gaps);

/// Whether two copies lack the same things of a kind.
bool lack_alike(const std::vector<Gap>& one, const std::vector<Gap>& other, Gap::Kind kind);

} // namespace vi::evidence
