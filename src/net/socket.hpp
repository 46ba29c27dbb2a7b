#pragma once

#include "util/system/descriptor.hpp"

#include <optional>
#include <string>
#include <vector>

namespace vi::net {

/// The sockets that listen at one port.
struct Listener {
  int port = 0;
  std::vector<util::Descriptor> sockets;
};

/// Listens on 127.0.0.1 and, where the machine has it, ::1. Port 0 takes any free one. Returns
/// nothing if the port is taken on either address, since a browser may pick either for `localhost`.
std::optional<Listener> listen_on_loopback(int port);

struct OwnAddress {
  std::string address;
  std::string interface;
};

/// This machine's IPv4 addresses that the Internet cannot reach, with loopback last.
std::vector<OwnAddress> private_addresses();

/// Listens at one IPv4 address of this machine. Returns nothing if the port is taken.
std::optional<Listener> listen_on(const std::string& address, int port);

/// The address of an IPv4 connection's other end.
std::string peer_address(int socket);

/// Makes a TCP socket private, non-blocking and free of Nagle's delay.
util::Descriptor prepared(util::Descriptor socket);

/// Accepts a connection. The result is empty if the peer has already gone.
util::Descriptor accept_connection(int listener);

/// The port that a connection arrived at, or 0.
int local_port(int socket);

/// Connects to `port` on 127.0.0.1. The result is empty if nothing listens there.
util::Descriptor connect_to_loopback(int port);

} // namespace vi::net
