#pragma once

#include "annotation/style_rule.hpp"
#include "protocol/shared.hpp"
#include <span>

namespace vi::briefing {

/// Indented lines on a target's styles, in order of worth. `classes` are where the target's classes
/// are written, if that is known.
std::vector<std::string> style_lines(const std::vector<annotation::StyleRule>& rules,
                                     std::span<const annotation::WrittenClasses> classes);

/// Such as ` at styles.css:12`, or nothing if the rule has no known place.
std::string place_of(const annotation::StyleRule& rule);

} // namespace vi::briefing
