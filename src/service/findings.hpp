#pragma once

#include "service/archives.hpp"
#include "service/examiner.hpp"
#include "service/studio.hpp"

namespace vi::service {

/// Gives each of these cases, which have baselines and share a setting, a finding for the files on
/// disk. Returns the archive of those files. Stops early if `goes_on` says no.
Archive find_again(Studio& studio, const std::vector<Case*>& cases,
                   const std::vector<Glimpse>& glimpses, const std::function<bool()>& goes_on);

} // namespace vi::service
