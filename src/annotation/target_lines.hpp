#pragma once

// How a briefing says what was pointed at.

#include "annotation/subject.hpp"

namespace vi::annotation {

/// The target and its source, and for words their context. It ends in a line break.
std::string target_lines(const PointedTarget& pointed);

/// Indented lines that help to find it, in order of worth.
std::vector<std::string> target_details(const PointedTarget& pointed);

} // namespace vi::annotation
