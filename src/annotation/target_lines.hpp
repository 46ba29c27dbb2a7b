#pragma once

// How a briefing says what was pointed at.

#include "annotation/subject.hpp"

namespace vi::annotation {

/// `past` is for a target whose page has been edited, and that has not been located since.
enum class Tense { present, past };

/// The target and its source, and for words their context. It ends in a line break.
std::string target_lines(const PointedTarget& pointed, Tense tense);

/// Indented lines that help to find the target, in order of worth.
std::vector<std::string> target_details(const PointedTarget& pointed);

/// Indented lines on the other places where an edit to an app's target may belong, in order of
/// worth.
std::vector<std::string> place_lines(const PointedTarget& pointed, Tense tense);

/// Such as `component "Price" in "Plan" in "App", list key "pro"`, indented. It may be empty.
std::string component_line(const PointedTarget& pointed);

/// Such as `index.html:4:3`.
std::string place_of(const SourceProvenance& source);

} // namespace vi::annotation
