#pragma once

#include "resolution/anchor.hpp"
#include "resolution/change.hpp"
#include "resolution/revisions.hpp"

namespace vi::resolution {

/// See `Comparison::page_changes`.
std::vector<PageChange> changes_of_page(const Revisions& pages, const std::vector<Anchor>& before,
                                        const std::vector<Anchor>& after);

} // namespace vi::resolution
