#pragma once

#include "check/sighting.hpp"
#include "service/check_rig.hpp"

namespace vi::service {

/// Gives each sighting the source that its stamp or its script names, if the file bears that out.
void establish_sources(std::vector<check::Seen>& seen, const CheckJob& job, const CheckRig& rig);

} // namespace vi::service
