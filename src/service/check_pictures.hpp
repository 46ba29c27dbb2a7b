#pragma once

#include "check/observation.hpp"
#include "check/sighting.hpp"

namespace vi::service {

/// Gives an observation, whose findings are ranked, its pictures with those findings marked.
/// `jpegs` are by a shot's `picture`.
void add_pictures(check::Observation& observation, const std::vector<check::Shot>& shots,
                  const std::vector<std::string>& jpegs, std::size_t max_images);

} // namespace vi::service
