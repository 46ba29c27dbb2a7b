#pragma once

#include "util/system/descriptor.hpp"

#include <poll.h>

#include <memory>
#include <string>

struct ssl_st;

namespace vi::net {

using Deadline = std::chrono::steady_clock::time_point;

/// How far a read or a write got. With no bytes and nothing to wait for, the connection has ended.
struct Transfer {
  std::size_t bytes = 0;
  /// The poll events after which to try again.
  short wait = 0;

  bool ended() const {
    return bytes == 0 && wait == 0;
  }
};

/// A connection, plain or TLS, whose reads and writes never wait.
class Link {
public:
  explicit Link(util::Descriptor socket) : m_owned(std::move(socket)), m_socket(m_owned.get()) {}
  /// Borrows the socket, and does not close it.
  explicit Link(int socket) : m_socket(socket) {}

  /// Starts TLS as a client. It accepts any certificate, so it is for loopback only. Fails with a
  /// clause, also once the peer of the socket `caller_socket` has gone.
  void secure(const std::string& host, Deadline deadline, int caller_socket);

  Transfer receive(std::span<char> buffer);
  /// After a wait, offer the same bytes again.
  Transfer send(std::string_view bytes);

  int socket() const {
    return m_socket;
  }

private:
  struct FreeTls {
    void operator()(ssl_st* tls) const;
  };

  Transfer tls_result(int result) const;

  util::Descriptor m_owned;
  int m_socket;
  std::unique_ptr<ssl_st, FreeTls> m_tls;
};

/// Waits for `events` on `socket`. Returns false at the deadline, or once the peer of the socket
/// `caller_socket` has gone.
bool wait_for(int socket, short events, Deadline deadline, int caller_socket = -1);

} // namespace vi::net
