#pragma once

#include "setup/harnesses/job.hpp"

namespace vi::setup {

/// Registers, reports or removes `visual-intent hook` and Claude Code's waiter, beside the person's
/// own hooks.
void settle_hooks(Job& job);

} // namespace vi::setup
