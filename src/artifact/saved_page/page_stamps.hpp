#pragma once

#include "artifact/common/artifact.hpp"

namespace vi::artifact {

/// Checks a saved page's stamps against the files as they were served. Both arguments must outlive
/// the result.
StampCheck check_of_page_stamps(const store::Session& session, const Documents& documents);

} // namespace vi::artifact
