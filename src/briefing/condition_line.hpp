#pragma once

#include "evidence/model/evidence.hpp"

namespace vi::briefing {

/// Names the conditions that a target was seen under, where they are not the usual ones. Empty if
/// they all are.
std::string condition_line(const evidence::Baseline& baseline);

} // namespace vi::briefing
