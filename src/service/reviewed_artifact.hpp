#pragma once

#include "evidence/engine/reviewed_artifact.hpp"

namespace vi::service {

struct Context;

/// A session's saved page or app, as the evidence engine sees it.
std::unique_ptr<evidence::ReviewedArtifact> open_reviewed_artifact(Context& context,
                                                                   const std::string& session_id);

} // namespace vi::service
