#pragma once

#include "check/report.hpp"
#include "util/files.hpp"

namespace vi::service {

/// Writes what was seen into the folder, which it makes if need be, and names it in the Report.
/// Another check can draw it again, so nothing waits for the disk.
void write_pictures(const check::Observation& seen, const fs::path& folder, check::Report& report);

} // namespace vi::service
