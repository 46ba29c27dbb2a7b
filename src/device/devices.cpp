#include "device/devices.hpp"

#include "util/system/log.hpp"
#include "util/text.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace vi::device {
namespace {

using namespace std::chrono_literals;
using Heard = util::ChangeSignal::Listener::Heard;

constexpr int k_nearby_ports = 10;
constexpr int k_last_port = 65535;
/// `follow` also sends this often, since a network may drop a connection without a word.
constexpr auto k_heartbeat = 3s;

} // namespace

void Link::change(const std::function<void(Pairing&)>& change) {
  const bool has_new_view = read([&](Pairing& pairing) {
    const auto before = json::encode(pairing.view());
    change(pairing);
    return json::encode(pairing.view()) != before;
  });
  m_changes.notify();
  if (has_new_view) {
    m_on_view_change();
  }
}

void Link::follow(int peer, const std::function<bool()>& send) {
  const util::ChangeSignal::Listener listener(m_changes, "");
  while (!m_has_ended && send() && listener.wait(k_heartbeat, peer) != Heard::hang_up) {
  }
}

void Link::end() {
  m_has_ended = true;
  m_changes.notify();
}

void Devices::offer(const std::string& session_id, const std::string& address, Routes routes) {
  if (std::ranges::count(net::private_addresses(), address, &net::OwnAddress::address) == 0) {
    throw util::invalid(util::quote(address) + " is not a private address of this machine.");
  }
  unpair(session_id);
  auto listener = listen_on(address);
  const auto origin = fmt::format("http://{}:{}", address, listener.port);
  const auto link = std::make_shared<Link>(Pairing(session_id, origin, Clock::now()),
                                           [this, session_id] { m_changes.notify(session_id); });
  Device device{
      link, std::make_unique<net::Server>(
                std::move(listener), [link, serve = std::move(routes)](net::Exchange& exchange) {
                  serve(*link, exchange);
                })};
  std::unique_lock lock(m_mutex);
  m_devices.try_emplace(session_id, std::move(device));
  lock.unlock();
  util::log::info(fmt::format("Listening at {} for a device of {}", origin, session_id));
  m_changes.notify(session_id);
}

void Devices::unpair(const std::string& session_id) {
  std::unique_lock lock(m_mutex);
  const auto entry = m_devices.extract(session_id);
  lock.unlock();
  if (entry) {
    entry.mapped().link->end();
    entry.mapped().server.reset();
    util::log::info(fmt::format("Closed the listener for the device of {}", session_id));
    m_changes.notify(session_id);
  }
}

void Devices::close_expired(Clock::time_point now) {
  std::vector<std::string> expired;
  std::unique_lock lock(m_mutex);
  for (const auto& [session_id, device] : m_devices) {
    if (device.link->read([&](const Pairing& pairing) { return pairing.has_expired(now); })) {
      expired.push_back(session_id);
    }
  }
  lock.unlock();
  for (const auto& session_id : expired) {
    unpair(session_id);
  }
}

std::optional<protocol::DeviceView> Devices::view(const std::string& session_id) const {
  const std::lock_guard lock(m_mutex);
  const auto found = m_devices.find(session_id);
  return found == m_devices.end()
             ? std::nullopt
             : std::optional(found->second.link->read(std::mem_fn(&Pairing::view)));
}

std::shared_ptr<Link> Devices::link_of(const std::string& session_id) const {
  const std::lock_guard lock(m_mutex);
  const auto found = m_devices.find(session_id);
  if (found == m_devices.end()) {
    throw util::conflict("This review has no paired device. The code may have expired.");
  }
  return found->second.link;
}

/// Prefers the ports after the shell's. A device that is paired again then has the same origin, and
/// so still has the strokes that it could not deliver.
net::Listener Devices::listen_on(const std::string& address) const {
  for (int port = m_shell_port + 1; port <= std::min(m_shell_port + k_nearby_ports, k_last_port);
       ++port) {
    if (auto listener = net::listen_on(address, port)) {
      return std::move(*listener);
    }
  }
  auto listener = net::listen_on(address, 0);
  if (!listener) {
    throw util::unavailable("No port is free for the device.");
  }
  return std::move(*listener);
}

} // namespace vi::device
