#pragma once

// Pictures of the stage as the person saw it.

#include "artifact/common/artifact.hpp"
#include "browser/process/chromium.hpp"
#include "store/tables/sessions.hpp"

namespace vi::review {

/// Draws a shot as a JPEG. `posted` is a `PostedScene` on one line, and then the still.
std::string draw_shot(browser::Chromium& chromium, artifact::Artifact& artifact,
                      std::string_view posted);

} // namespace vi::review
