#pragma once

#include "setup/harnesses/job.hpp"
#include "util/embedded.hpp"

namespace vi::setup {

/// The plugins that wake opencode and pi, each named after its harness.
std::span<const util::EmbeddedFile> embedded_plugins();

/// Writes, reports or removes those plugins.
void settle_plugins(Job& job);

} // namespace vi::setup
