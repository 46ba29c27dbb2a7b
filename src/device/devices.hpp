#pragma once

#include "device/pairing.hpp"
#include "net/server.hpp"
#include "util/system/change_signal.hpp"

#include <map>

namespace vi::device {

/// A pairing that several threads use.
class Link {
public:
  Link(Pairing pairing, std::function<void()> on_view_change)
      : m_pairing(std::move(pairing)), m_on_view_change(std::move(on_view_change)) {}

  /// Gives what `read` gives for the pairing.
  template <class Read>
  auto read(const Read& read) {
    const std::lock_guard lock(m_mutex);
    return read(m_pairing);
  }

  /// Calls `change` with the pairing, and wakes both sides.
  void change(const std::function<void(Pairing&)>& change);

  /// Calls `send` at once, and after each change. Returns when that gives false, `peer` becomes
  /// readable or the pairing ends.
  void follow(int peer, const std::function<bool()>& send);

  void end();

private:
  std::mutex m_mutex;
  Pairing m_pairing;
  const std::function<void()> m_on_view_change;
  util::ChangeSignal m_changes;
  std::atomic<bool> m_has_ended = false;
};

/// Each review's device, with the listener that serves it alone. They are kept in memory only, so a
/// service always starts on loopback. Safe to use from any thread but a listener's own.
class Devices {
public:
  using Routes = std::function<void(Link&, net::Exchange&)>;

  Devices(util::ChangeSignal& changes, int shell_port)
      : m_changes(changes), m_shell_port(shell_port) {}

  /// Ends the review's pairing if it has one, and opens a listener at one of the private addresses.
  void offer(const std::string& session_id, const std::string& address, Routes routes);

  /// Closes the listener, and forgets the credential.
  void unpair(const std::string& session_id);
  void close_expired(Clock::time_point now);

  std::optional<protocol::DeviceView> view(const std::string& session_id) const;

  /// Fails if the review has no device.
  std::shared_ptr<Link> link_of(const std::string& session_id) const;

private:
  struct Device {
    std::shared_ptr<Link> link;
    std::unique_ptr<net::Server> server;
  };

  net::Listener listen_on(const std::string& address) const;

  util::ChangeSignal& m_changes;
  const int m_shell_port;
  mutable std::mutex m_mutex;
  std::map<std::string, Device> m_devices;
};

} // namespace vi::device
