#pragma once

#include "client/settings.hpp"

namespace vi::client {

/// Creates the data directory if need be. Fails, with the remedy, unless it can be written to.
void make_writable(const DataDirectory& data);

} // namespace vi::client
