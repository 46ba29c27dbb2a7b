#pragma once

#include "service/search.hpp"

namespace vi::service {

/// Archives a saved page's files as they are on disk, to look for these cases, which share a
/// setting.
std::unique_ptr<Search> search_of_page(Studio& studio, const std::vector<Case*>& cases,
                                       const std::vector<Glimpse>& glimpses);

} // namespace vi::service
