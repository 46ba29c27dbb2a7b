#pragma once

#include "net/exchange.hpp"

#include <memory>

namespace vi::net {

/// The server's end of a WebSocket that only ever sends. Input on the exchange's socket then means
/// that the peer is closing.
class OneWaySocket {
public:
  /// Answers the exchange with the upgrade, choosing `protocol`. Fails if it asked for none.
  OneWaySocket(Exchange& exchange, const std::string& protocol);
  ~OneWaySocket();

  /// Returns false if the peer has gone.
  bool send(std::string_view text);

private:
  struct State;
  std::unique_ptr<State> m_state;
};

} // namespace vi::net
