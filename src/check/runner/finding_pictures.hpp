#pragma once

#include "check/model/observation.hpp"
#include "check/model/sighting.hpp"

namespace vi::check {

/// Gives an observation, whose findings are ranked, its pictures with those findings marked.
/// `jpegs` are indexed by a shot's `picture`.
void add_pictures(Observation& observation, const std::vector<Shot>& shots,
                  const std::vector<std::string>& jpegs, std::size_t max_images);

/// Adds at most `most` single screens with no marks: first the top of each view, then what follows.
void add_plain_pictures(Observation& observation, const std::vector<Shot>& shots,
                        const std::vector<std::string>& jpegs, std::size_t most);

} // namespace vi::check
