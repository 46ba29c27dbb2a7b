#pragma once

#include "util/embedded.hpp"

#include <span>

namespace vi::mcp {

/// tools.json. Defined in a file that the build generates.
std::span<const util::EmbeddedFile> embedded_tools();

} // namespace vi::mcp
