#pragma once

// A note such as "add a link after this" is carried out without any change to its target.

#include "resolution/revisions.hpp"

namespace vi::resolution {

enum class Beside { same, added, removed, moved };

/// What has become of the shown elements just before and after a pair that the mapping has.
Beside change_beside(const Revisions& pages, Pair pair);

} // namespace vi::resolution
