#pragma once

#include "service/examiner.hpp"
#include "service/studio.hpp"

namespace vi::service {

/// Brings the evidence of a session's open Annotations up to date with the files on disk. With
/// nothing to do it starts no browser. Returns nothing if the files changed meanwhile.
std::optional<Examined> examine(const Equipment& equipment, const std::string& session_id,
                                const Errand& errand, const Examined& before);

} // namespace vi::service
