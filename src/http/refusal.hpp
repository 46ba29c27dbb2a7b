#pragma once

#include "net/exchange.hpp"
#include "util/failure.hpp"

namespace vi::http {

/// Fails unless the request is for this port on loopback, and comes from no other origin.
void check_origin(const net::Request& request, int port);

/// Answers with the failure's message: as text for a person, and as JSON for a program.
void refuse(net::Exchange& exchange, const util::Failure& failure);

} // namespace vi::http
