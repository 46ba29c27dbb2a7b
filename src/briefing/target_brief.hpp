#pragma once

#include "annotation/style_rule.hpp"
#include "annotation/subject.hpp"

namespace vi::briefing {

/// A JPEG for the agent to look at.
struct Picture {
  /// Our own words, such as `before`.
  std::string label;
  std::string hash;
  /// A space and a quoted file name, or nothing.
  std::string name;
  /// The person gave this picture, so it keeps an image block of its own if it can.
  bool is_reference = false;
  /// The picture is listed, but goes on its recording's sheet.
  bool is_on_sheet = false;
  /// The path of the file that the person attached, which may be larger or transparent.
  std::optional<std::string> original;
};

/// What evidence adds to a target.
struct TargetBrief {
  /// The target as it is after an edit, if it was located.
  std::optional<annotation::PointedTarget> now;
  /// Indented lines on what became of the target.
  std::string evidence_lines;
  std::vector<annotation::StyleRule> styles;
  std::vector<Picture> pictures;
  std::optional<std::string> no_picture;
};

} // namespace vi::briefing
