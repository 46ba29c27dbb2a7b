#pragma once

#include "annotation/annotation.hpp"
#include "service/examiner.hpp"
#include "service/studio.hpp"

namespace vi::service {

/// For each page, what has changed that no sent Annotation is about, since the latest that is still
/// open. `annotations` are in order of number. An entry of `known` is reused where it still holds.
std::vector<ChangedElsewhere>
changed_elsewhere(Studio& studio, const std::vector<annotation::Annotation>& annotations,
                  const std::set<std::string>& current_archives,
                  const std::vector<ChangedElsewhere>& known);

} // namespace vi::service
