#pragma once

#include "net/exchange.hpp"

#include <functional>

namespace vi::http {

/// A response with the headers that every answer of the shell's origin carries.
net::Response answer_of(std::string_view media_type, std::string body);

void respond_with_json(net::Exchange& exchange, std::string body);

/// What follows "Bearer " in the Authorization header.
std::string_view bearer_token(const net::Request& request);

/// A page can set no `Authorization` header on a WebSocket, so there the credential is the last
/// subprotocol.
std::string_view credential_in(const net::Request& request);

void require_method(const net::Request& request, std::string_view method);

/// Returns a test of whether the caller has hung up. Use it only once the request has been read.
std::function<bool()> on_hang_up(const net::Exchange& exchange);

} // namespace vi::http
