#pragma once

#include "control/connection.hpp"

namespace vi::control {

/// Asks the service for news, a second at a time. It starts a service that has crashed, and waits
/// for one that was stopped.
class Waiter {
public:
  explicit Waiter(DataDirectory data) : m_data(std::move(data)) {}

  /// The id of a session with news, or nothing after about `request.wait_ms`. It returns early if
  /// `interrupt` becomes readable.
  std::optional<std::string> ask(const WaitRequest& request, int interrupt = -1);

private:
  DataDirectory m_data;
  std::optional<Connection> m_connection;
};

} // namespace vi::control
