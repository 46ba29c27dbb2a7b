#pragma once

#include "net/message.hpp"

/// Who may ask a gateway for what. Each check fails with the reason.
namespace vi::gateway {

/// The `Host` is this port on loopback, and the `Origin`, if any, is the same.
void require_own_address(const net::Request& request, int port);

/// The request has the cookie, and comes from the artifact itself or is a navigation. Cookies
/// ignore ports, so the cookie alone would let any other localhost page embed these files.
void require_admission(const net::Request& request, int port, std::string_view token);

/// The `Set-Cookie` value that `require_admission` asks for.
std::string admission_cookie(int port, std::string_view token);

bool is_navigation(const net::Request& request);

/// `route` made fit for a `Location` header, if it is a path on the same origin.
std::optional<std::string> local_location(std::string_view route);

} // namespace vi::gateway
