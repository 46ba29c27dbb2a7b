#include "net/link.hpp"

#include "util/failure.hpp"
#include "util/system/platform.hpp"

#include <openssl/err.h>
#include <openssl/ssl.h>
#include <sys/socket.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <climits>

namespace vi::net {
namespace {

SSL_CTX* new_context() {
  auto* made = ::SSL_CTX_new(::TLS_client_method());
  SSL_CTX_set_mode(made, SSL_MODE_ENABLE_PARTIAL_WRITE | SSL_MODE_ACCEPT_MOVING_WRITE_BUFFER);
  constexpr std::string_view protocols = "\x08http/1.1";
  ::SSL_CTX_set_alpn_protos(made, reinterpret_cast<const unsigned char*>(protocols.data()),
                            protocols.size());
  return made;
}

Transfer plain_result(ssize_t count, short wait) {
  if (count >= 0) {
    return {.bytes = static_cast<std::size_t>(count)};
  }
  return errno == EAGAIN || errno == EINTR ? Transfer{.wait = wait} : Transfer{};
}

int at_most_int(std::size_t size) {
  return static_cast<int>(std::min<std::size_t>(size, INT_MAX));
}

bool is_address(const std::string& host) {
  return host.find(':') != std::string::npos ||
         host.find_first_not_of("0123456789.") == std::string::npos;
}

} // namespace

void Link::FreeTls::operator()(ssl_st* tls) const {
  ::SSL_free(tls);
}

void Link::secure(const std::string& host, Deadline deadline, int caller_socket) {
  static SSL_CTX* const context = new_context();
  m_tls.reset(::SSL_new(context));
  if (!m_tls || ::SSL_set_fd(m_tls.get(), m_socket) != 1) {
    throw util::unavailable("TLS cannot be started");
  }
  if (!is_address(host)) {
    ::SSL_ctrl(m_tls.get(), SSL_CTRL_SET_TLSEXT_HOSTNAME, TLSEXT_NAMETYPE_host_name,
               const_cast<char*>(host.c_str()));
  }
  while (true) {
    ::ERR_clear_error();
    const auto step = tls_result(::SSL_connect(m_tls.get()));
    if (step.bytes > 0) {
      return;
    }
    if (step.ended()) {
      throw util::unavailable("the TLS handshake failed, as it does if the server is plain http:// "
                              "or its TLS is older than 1.2");
    }
    if (!wait_for(m_socket, step.wait, deadline, caller_socket)) {
      throw util::unavailable("the TLS handshake took too long");
    }
  }
}

Transfer Link::receive(std::span<char> buffer) {
  if (!m_tls) {
    return plain_result(::recv(m_socket, buffer.data(), buffer.size(), 0), POLLIN);
  }
  ::ERR_clear_error();
  return tls_result(::SSL_read(m_tls.get(), buffer.data(), at_most_int(buffer.size())));
}

Transfer Link::send(std::string_view bytes) {
  if (!m_tls) {
    return plain_result(::send(m_socket, bytes.data(), bytes.size(), MSG_NOSIGNAL), POLLOUT);
  }
  ::ERR_clear_error();
  return tls_result(::SSL_write(m_tls.get(), bytes.data(), at_most_int(bytes.size())));
}

Transfer Link::tls_result(int result) const {
  switch (::SSL_get_error(m_tls.get(), result)) {
  case SSL_ERROR_NONE:
    return {.bytes = static_cast<std::size_t>(result)};
  case SSL_ERROR_WANT_READ:
    return {.wait = POLLIN};
  case SSL_ERROR_WANT_WRITE:
    return {.wait = POLLOUT};
  default:
    return {};
  }
}

bool wait_for(int socket, short events, Deadline deadline, int caller_socket) {
  std::array<pollfd, 2> polled{
      {{socket, events, 0}, {caller_socket, util::platform::hang_up_event(), 0}}};
  int ready = 0;
  do {
    const auto left =
        std::chrono::ceil<std::chrono::milliseconds>(deadline - std::chrono::steady_clock::now());
    const auto wait_ms = std::clamp<std::chrono::milliseconds::rep>(left.count(), 0, INT_MAX);
    ready = ::poll(polled.data(), polled.size(), static_cast<int>(wait_ms));
  } while (ready < 0 && errno == EINTR);
  return ready > 0 && polled[1].revents == 0;
}

} // namespace vi::net
