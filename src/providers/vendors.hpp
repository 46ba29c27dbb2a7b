#pragma once

#include "providers/settings.hpp"

namespace vi::providers {

/// What a tab needs to connect to a vendor by itself, in place of the key.
struct Token {
  std::string value;
  std::string socket_url;
};

/// Asks a vendor for a short-lived token. A failure never repeats the vendor's words, which may
/// echo the key.
Token request_token(const Engine& engine, const Endpoint& endpoint,
                    const IsAbandoned& is_abandoned);
Token request_token(const Model& voice, const IsAbandoned& is_abandoned);

} // namespace vi::providers
