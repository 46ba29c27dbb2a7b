#pragma once

// What can be said of the settings with no service.

#include "control/provider_control.hpp"
#include "control/settings.hpp"

namespace vi::providers {

fs::path settings_file_in(const control::DataDirectory& data);

/// What this process would use and where it is, or why there is none.
control::ProviderSummary summarize(const control::DataDirectory& data);

} // namespace vi::providers
