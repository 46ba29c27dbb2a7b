#pragma once

#include "check/observation.hpp"
#include "service/check_rig.hpp"

namespace vi::service {

/// One check from its first load to its pictures. `report` is given words on its progress.
check::Observation run_check(CheckRig& rig, const CheckJob& job,
                             const std::function<void(const std::string&)>& report);

} // namespace vi::service
