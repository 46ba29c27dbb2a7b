#pragma once

#include "service/studio.hpp"

namespace vi::service {

/// Gives evidence with a baseline to each case that lacks one: its picture as the person saw it,
/// its styles, and its place in the page as that loads. Stops early if `goes_on` says no.
void prepare_baselines(Studio& studio, std::vector<Case>& cases,
                       const std::function<bool()>& goes_on);

} // namespace vi::service
