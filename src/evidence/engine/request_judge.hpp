#pragma once

// Whether each adjustment and relation of an Annotation is met.

#include "evidence/engine/pass_tools.hpp"

namespace vi::evidence {

/// Which page a target's evidence is read for: the one that was pointed at, or the present one.
enum class Moment { pointing, now };

/// Measures a subject's requests. `evidence` has an entry for each of its targets.
std::vector<annotation::JudgedRequest>
judge_requests(Records& records, const annotation::Subject& subject,
               const std::vector<const Evidence*>& evidence, Moment moment,
               const std::set<std::string>& current_archives);

/// Measures the requests of these Annotations, whose targets are tracked, and draws their wanted
/// looks. Drafts are left out.
std::map<std::string, JudgedRequests>
judge_tracked_requests(PassTools& tools, TrackedTargets& targets,
                       const std::vector<annotation::Annotation>& annotations,
                       const std::set<std::string>& current_archives);

} // namespace vi::evidence
