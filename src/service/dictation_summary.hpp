#pragma once

// What can be said of dictation with no service.

#include "client/settings.hpp"

namespace vi::service {

fs::path speech_settings_file(const client::DataDirectory& data);

/// The engine that this process would use and where it is, or why there is none. Never a key.
std::string summarize_dictation(const client::DataDirectory& data);

} // namespace vi::service
