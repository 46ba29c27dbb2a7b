#pragma once

#include "evidence/measuring/wanted_values.hpp"

namespace vi::evidence {

/// Measures an adjustment on one element that has been found. It may be hidden.
Measured measure_adjustment(const resolution::Outline& outline, resolution::NodeIndex node,
                            const annotation::Adjustment& adjustment);

/// `nodes` are the relation's targets, in its order.
Measured measure_relation(const resolution::Outline& outline,
                          const std::vector<resolution::NodeIndex>& nodes,
                          const annotation::Relation& relation);

/// The other shown elements with this one's tag and classes. If it has no class, they need its
/// parent's too, and neither may have an id. web/probe/adjusting/parts.ts agrees.
std::vector<resolution::NodeIndex> others_like(const resolution::Outline& outline,
                                               resolution::NodeIndex node);

} // namespace vi::evidence
