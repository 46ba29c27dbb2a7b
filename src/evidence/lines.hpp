#pragma once

// How a briefing gives evidence.

#include "annotation/briefing.hpp"
#include "evidence/evidence.hpp"

namespace vi::evidence {

/// `evidence` has a finding, and that is about the files as they are now. Its pictures' paths are
/// left as hashes.
annotation::TargetBrief brief_of(const Evidence& evidence);

} // namespace vi::evidence
