#pragma once

// The extension as the service has it: a folder to write, and an origin to admit.

#include "control/settings.hpp"

namespace vi::http {

/// The key in web/extension/manifest.json fixes this id.
constexpr std::string_view k_extension_origin =
    "chrome-extension://eajbmpagblfngdknfcfphlmlcncnfckm";

/// Writes the extension, paired with the service at `port`. It keeps a credential that it has.
void write_extension(const control::DataDirectory& data, int port, const fs::path& project);

/// Brings a paired extension up to date with this build and this port.
void renew_extension(const control::DataDirectory& data, int port);

} // namespace vi::http
