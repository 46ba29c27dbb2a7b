#pragma once

#include "evidence/engine/pass_tools.hpp"

namespace vi::evidence {

/// Brings each page's side effects up to date: what has changed that no sent Annotation is about,
/// since the latest that is still open. `annotations` are the open and the recently closed ones, in
/// order of number.
void update_side_effects(PassTools& tools, TrackedTargets& targets,
                         const std::vector<annotation::Annotation>& annotations,
                         const std::set<std::string>& current_archives);

} // namespace vi::evidence
