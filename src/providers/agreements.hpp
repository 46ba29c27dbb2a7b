#pragma once

// The person's agreements: one for each origin. Nothing goes to an origin without one.

#include "providers/settings.hpp"
#include "store/database/store.hpp"
#include "store/tables/models.hpp"

namespace vi::providers {

struct Parts {
  store::Store& store;
  fs::path settings_file;
  control::ProviderVariables variables = own_variables();

  /// The file is read at each use.
  Settings settings() const {
    return read_settings(settings_file, variables);
  }
};

protocol::Destination destination_of(const Parts& parts, const Endpoint& endpoint,
                                     store::Cover needed);

/// Records the person's agreement. Fails unless something that needs it is set up at that origin.
void agree_to(const Parts& parts, const std::string& origin, store::Cover cover);
void withdraw_from(const Parts& parts, const std::string& origin);

/// The WebSocket origins of the vendors that are both set up and agreed to.
std::vector<std::string> socket_origins(const Parts& parts);

} // namespace vi::providers
