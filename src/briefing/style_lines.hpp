#pragma once

#include "annotation/style_rule.hpp"
#include "protocol/shared.hpp"
#include <span>

namespace vi::briefing {

/// Indented lines on a target's styles, in order of worth. `classes` are where the target's classes
/// are written, if that is known.
std::vector<std::string> style_lines(const std::vector<annotation::StyleRule>& rules,
                                     std::span<const annotation::WrittenClasses> classes);

} // namespace vi::briefing
