#pragma once

#include "control/control.hpp"
#include "control/record.hpp"
#include "net/client.hpp"

namespace vi::control {

/// A connection to the data directory's service, which has proved that it is that service before
/// being sent anything.
class Connection {
public:
  /// Connects to the running service, if there is one. Fails if it does not answer.
  static std::optional<Connection> to_running(const DataDirectory& data);

  /// Starts the service if none is running, and replaces an older one.
  static Connection on_demand(const DataDirectory& data);

  const Record& record() const {
    return m_record;
  }

  /// Returns nothing if the connection broke or `interrupt` became readable. A Failure in the
  /// service is thrown here.
  template <class Request>
  std::optional<typename Request::Answer>
  try_call(const Request& request, std::chrono::milliseconds hold = {}, int interrupt = -1) {
    const auto answer = post(Request::k_route, json::encode(request), hold, interrupt);
    if (!answer) {
      return std::nullopt;
    }
    return json::decode<typename Request::Answer>(*answer, "The service's answer");
  }

  /// Returns once the service has let go of its ports and the store.
  void stop_service(const DataDirectory& data);

private:
  Connection(net::Client client, Record record)
      : m_client(std::move(client)), m_record(std::move(record)) {}

  static std::optional<Connection> verified(const DataDirectory& data);
  std::optional<std::string> post(std::string_view route, std::string body,
                                  std::chrono::milliseconds hold, int interrupt);

  net::Client m_client;
  Record m_record;
};

/// The failure for a service that keeps breaking off.
util::Failure lost_service(const DataDirectory& data);

/// Calls the service on demand, and again if it dies meanwhile. Every request is safe to repeat.
template <class Request>
typename Request::Answer call(const DataDirectory& data, const Request& request,
                              std::chrono::milliseconds hold = {}) {
  constexpr int attempts = 4;
  for (int attempt = 0; attempt < attempts; ++attempt) {
    if (auto answer = Connection::on_demand(data).try_call(request, hold)) {
      return std::move(*answer);
    }
  }
  throw lost_service(data);
}

} // namespace vi::control
