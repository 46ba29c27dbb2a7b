#pragma once

// The extension's pairing is a file in its own folder, which only the user can read. So loading
// that folder pairs a browser, and the extension can always find the service's port.

#include "control/settings.hpp"

namespace vi::control {

/// web/extension/pairing.ts mirrors this.
struct Pairing {
  std::int64_t port = 0;
  std::string credential;
  /// The project where `visual-intent extension` was last run.
  std::string project;
};

std::optional<Pairing> read_pairing(const DataDirectory& data);

/// Fails if the extension is not paired.
Pairing require_pairing(const DataDirectory& data);

void write_pairing(const DataDirectory& data, const Pairing& pairing);

/// Revokes the credential. Says whether there was one.
bool remove_pairing(const DataDirectory& data);

} // namespace vi::control
