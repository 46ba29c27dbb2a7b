#include "net/relay/upload.hpp"

#include "net/headers.hpp"
#include "util/system/platform.hpp"

#include <fmt/core.h>

#include <array>

namespace vi::net {
namespace {

constexpr pollfd k_nothing{-1, 0, 0};

} // namespace

void append_chunk(std::string& text, std::string_view piece) {
  if (!piece.empty()) {
    text.append(fmt::format("{:x}\r\n", piece.size())).append(piece).append("\r\n");
  }
}

Upload::Upload(Link& client, const Request& request, std::string_view unread)
    : m_client(client), m_held(head_text(request)) {
  // Parsing the very head that the server gets keeps both agreed on where the body ends.
  m_reader.read_head(m_held);
  m_has_body = !m_reader.is_done();
  take(unread);
}

void Upload::start(Link& server) {
  m_server = &server;
  m_sent = 0;
  m_refused = false;
  advance();
}

void Upload::wait_for(const Link& link, short events) {
  while (!wait(advance(), {link.socket(), events, 0})) {
  }
}

void Upload::finish() {
  for (auto own = advance(); !is_finished(); own = advance()) {
    wait(own, k_nothing);
  }
}

bool Upload::is_finished() const {
  return m_reader.is_done() && (m_refused || m_sent == m_held.size());
}

void Upload::take(std::string_view bytes) {
  const bool chunked = m_reader.is_chunked();
  try {
    m_reader.read_body(bytes, [&](std::string_view piece) {
      if (chunked) {
        append_chunk(m_held, piece);
      } else {
        m_held += piece;
      }
    });
  } catch (const util::Failure&) {
    throw util::invalid("The request's body is not validly chunked.");
  }
  if (chunked && m_reader.is_done()) {
    m_held += "0\r\n";
    append_headers(m_held, m_reader.trailers());
  }
}

pollfd Upload::advance() {
  if (!m_reader.is_done() && m_sent == m_held.size()) {
    std::array<char, std::size_t{64} * 1024> buffer;
    const auto read = m_client.receive(buffer);
    if (read.ended()) {
      throw ClientGone();
    }
    m_held.clear();
    m_sent = 0;
    take({buffer.data(), read.bytes});
  }
  while (!m_refused && m_sent < m_held.size()) {
    const auto written = m_server->send(std::string_view(m_held).substr(m_sent));
    if (written.wait != 0) {
      return {m_server->socket(), written.wait, 0};
    }
    m_refused = written.ended();
    m_sent += written.bytes;
  }
  m_sent = m_held.size();
  return m_reader.is_done() ? k_nothing : pollfd{m_client.socket(), POLLIN, 0};
}

bool Upload::wait(pollfd own, pollfd wanted) const {
  std::array<pollfd, 3> polled{
      {{m_client.socket(), util::platform::hang_up_event(), 0}, own, wanted}};
  ::poll(polled.data(), polled.size(), -1);
  if (polled[0].revents != 0) {
    throw ClientGone();
  }
  return polled[2].revents != 0;
}

} // namespace vi::net
