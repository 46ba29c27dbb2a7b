#include "net/websocket.hpp"

#include "net/stream.hpp"

#include <boost/asio/io_context.hpp>
#include <boost/asio/local/stream_protocol.hpp>
#include <boost/beast/websocket/stream.hpp>
#include <fcntl.h>

namespace vi::net {
namespace {

namespace http = beast::http;
namespace websocket = beast::websocket;

} // namespace

struct OneWaySocket::State {
  boost::asio::io_context context;
  // Reading and writing are the same for every family of stream socket.
  websocket::stream<boost::asio::local::stream_protocol::socket, false> stream{context};
};

OneWaySocket::OneWaySocket(Exchange& exchange, const std::string& protocol)
    : m_state(std::make_unique<State>()) {
  http::request<http::empty_body> upgrade;
  upgrade.method_string(exchange.request().method);
  upgrade.target(exchange.request().target);
  add_headers(upgrade, exchange.request().headers);
  if (!websocket::is_upgrade(upgrade)) {
    throw util::invalid("This address takes only a WebSocket.");
  }

  auto& stream = m_state->stream;
  // Asio closes the descriptor that it is given, and the server still needs its own.
  stream.next_layer().assign({}, ::fcntl(exchange.socket(), F_DUPFD_CLOEXEC, 0));
  stream.set_option(websocket::stream_base::decorator([protocol](websocket::response_type& answer) {
    answer.set(http::field::sec_websocket_protocol, protocol);
  }));
  beast::error_code error;
  stream.accept(upgrade, error);
  if (error) {
    throw util::invalid("The WebSocket handshake failed: " + error.message() + ".");
  }
}

OneWaySocket::~OneWaySocket() = default;

bool OneWaySocket::send(std::string_view text) {
  beast::error_code error;
  m_state->stream.write(boost::asio::buffer(text.data(), text.size()), error);
  return !error;
}

} // namespace vi::net
