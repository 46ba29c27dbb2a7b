#pragma once

// A state that only the person's tab has, such as an open dialog, and how to know it again.

#include "evidence/model/trail.hpp"

#include <functional>

namespace vi::evidence {

struct TabState {
  /// The element around the target that comes and goes with the state. The body if there is none.
  std::int64_t root = 0;
  /// The nearest of its siblings that come and go too, as in a list.
  std::vector<std::int64_t> peers;
};

using NodeTest = std::function<bool(resolution::NodeIndex)>;

/// The outermost element around `node` with nothing between them that the page as it loads shows.
resolution::NodeIndex outermost_only_in_tab(const resolution::Outline& still,
                                            resolution::NodeIndex node,
                                            const NodeTest& is_only_in_tab);

/// The innermost of `node` and the elements around it that passes, or else the body.
resolution::NodeIndex innermost(const resolution::Outline& still, resolution::NodeIndex node,
                                const NodeTest& passes);

std::vector<std::int64_t> peers_of(const resolution::Outline& still, resolution::NodeIndex root,
                                   const NodeTest& comes_and_goes);

/// Whether `now` shows the state again, so that a closed dialog deletes nothing. The comparison is
/// of the still with `now`, and the location is the target's.
bool shows_state(const TabState& state, const resolution::Comparison& comparison,
                 const Anchor& target, const Location& location);

} // namespace vi::evidence
