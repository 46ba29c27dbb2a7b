#include "net/socket.hpp"

#include "util/system/files.hpp"

#include <arpa/inet.h>
#include <fmt/core.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <memory>

namespace vi::net {
namespace {

/// Finding a free port may take several attempts, since one that is free for IPv4 may be taken for
/// IPv6.
constexpr int k_free_port_attempts = 20;

void enable(int socket, int level, int option) {
  const int on = 1;
  ::setsockopt(socket, level, option, &on, sizeof on);
}

sockaddr_in ipv4_loopback(int port) {
  sockaddr_in address{};
  address.sin_family = AF_INET;
  address.sin_port = htons(static_cast<std::uint16_t>(port));
  address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
  return address;
}

sockaddr_in6 ipv6_loopback(int port) {
  sockaddr_in6 address{};
  address.sin6_family = AF_INET6;
  address.sin6_port = htons(static_cast<std::uint16_t>(port));
  address.sin6_addr = in6addr_loopback;
  return address;
}

/// Returns a listening socket. It is empty on failure, with `errno` set.
template <class Address>
util::Descriptor listen_at(int family, const Address& address) {
  util::Descriptor socket(::socket(family, SOCK_STREAM, 0));
  if (!socket) {
    return {};
  }
  util::make_private_and_nonblocking(socket.get());
  // Not SO_REUSEPORT, with which two services would silently split one port.
  enable(socket.get(), SOL_SOCKET, SO_REUSEADDR);
  if (::bind(socket.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0 ||
      ::listen(socket.get(), SOMAXCONN) != 0) {
    return {};
  }
  return socket;
}

int bound_port(int socket) {
  sockaddr_in address{};
  socklen_t length = sizeof address;
  ::getsockname(socket, reinterpret_cast<sockaddr*>(&address), &length);
  return ntohs(address.sin_port);
}

std::optional<Listener> listen_at_ipv4(const sockaddr_in& address) {
  auto ipv4 = listen_at(AF_INET, address);
  if (!ipv4 && errno == EADDRINUSE) {
    return std::nullopt;
  }
  if (!ipv4) {
    throw util::system_failure(fmt::format("Cannot listen on port {}", ntohs(address.sin_port)));
  }
  Listener listener{.port = bound_port(ipv4.get())};
  listener.sockets.push_back(std::move(ipv4));
  return listener;
}

std::optional<Listener> listen_once(int port) {
  auto listener = listen_at_ipv4(ipv4_loopback(port));
  if (!listener) {
    return std::nullopt;
  }
  auto ipv6 = listen_at(AF_INET6, ipv6_loopback(listener->port));
  if (ipv6) {
    listener->sockets.push_back(std::move(ipv6));
  } else if (errno == EADDRINUSE) {
    return std::nullopt;
  }
  return listener;
}

std::string text_of(const in_addr& address) {
  std::array<char, INET_ADDRSTRLEN> text{};
  return ::inet_ntop(AF_INET, &address, text.data(), text.size());
}

bool is_private(const in_addr& address) {
  // Each network and its prefix length: the three private ones, a carrier's or a VPN's, link-local
  // and loopback.
  constexpr std::array<std::pair<std::uint32_t, unsigned>, 6> networks{{{0x0a000000, 8},
                                                                        {0xac100000, 12},
                                                                        {0xc0a80000, 16},
                                                                        {0x64400000, 10},
                                                                        {0xa9fe0000, 16},
                                                                        {0x7f000000, 8}}};
  return std::ranges::any_of(networks, [&](const auto& network) {
    return (ntohl(address.s_addr) ^ network.first) >> (32U - network.second) == 0;
  });
}

} // namespace

std::vector<OwnAddress> private_addresses() {
  ifaddrs* first = nullptr;
  if (::getifaddrs(&first) != 0) {
    throw util::system_failure("Cannot list this machine's addresses");
  }
  const std::unique_ptr<ifaddrs, decltype(&::freeifaddrs)> owned(first, ::freeifaddrs);
  std::vector<OwnAddress> found;
  for (const auto* one = first; one != nullptr; one = one->ifa_next) {
    if (one->ifa_addr != nullptr && one->ifa_addr->sa_family == AF_INET &&
        (one->ifa_flags & IFF_RUNNING) != 0) {
      const auto& address = reinterpret_cast<const sockaddr_in*>(one->ifa_addr)->sin_addr;
      if (is_private(address)) {
        found.push_back({text_of(address), one->ifa_name});
      }
    }
  }
  std::ranges::stable_sort(found, {},
                           [](const OwnAddress& own) { return own.address.starts_with("127."); });
  return found;
}

std::optional<Listener> listen_on(const std::string& address, int port) {
  auto place = ipv4_loopback(port);
  if (::inet_pton(AF_INET, address.c_str(), &place.sin_addr) != 1) {
    throw util::invalid("A listener needs an IPv4 address.");
  }
  return listen_at_ipv4(place);
}

std::string peer_address(int socket) {
  sockaddr_in address{};
  socklen_t length = sizeof address;
  ::getpeername(socket, reinterpret_cast<sockaddr*>(&address), &length);
  return text_of(address.sin_addr);
}

util::Descriptor prepared(util::Descriptor socket) {
  util::make_private_and_nonblocking(socket.get());
  // With Nagle's algorithm, a response in two writes waits 40 ms for an acknowledgement.
  enable(socket.get(), IPPROTO_TCP, TCP_NODELAY);
  return socket;
}

std::optional<Listener> listen_on_loopback(int port) {
  const int attempts = port == 0 ? k_free_port_attempts : 1;
  for (int attempt = 0; attempt < attempts; ++attempt) {
    if (auto listener = listen_once(port)) {
      return listener;
    }
  }
  return std::nullopt;
}

util::Descriptor accept_connection(int listener) {
  util::Descriptor socket(::accept(listener, nullptr, nullptr));
  return socket ? prepared(std::move(socket)) : util::Descriptor();
}

int local_port(int socket) {
  // The port is at the same place in both kinds of address.
  sockaddr_in6 address{};
  socklen_t size = sizeof address;
  const bool is_known = ::getsockname(socket, reinterpret_cast<sockaddr*>(&address), &size) == 0;
  return is_known ? ntohs(address.sin6_port) : 0;
}

util::Descriptor connect_to_loopback(int port) {
  util::Descriptor socket(::socket(AF_INET, SOCK_STREAM, 0));
  const auto address = ipv4_loopback(port);
  if (!socket ||
      ::connect(socket.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0) {
    return {};
  }
  return prepared(std::move(socket));
}

} // namespace vi::net
