#pragma once

#include "service/lifetime.hpp"

namespace vi::http {

/// Serves every request to the shell's origin.
void route(service::Service& service, net::Exchange& exchange);

/// `/control/`: for the commands and agents. src/control/control.hpp is the API.
void route_control(service::Service& service, net::Exchange& exchange);

/// `POST /handoff`, which is public: `check_artifact`'s arguments in, and a Handoff out.
void route_handoff(service::Service& service, net::Exchange& exchange);

/// `/api/sessions/`: for the shell. docs/protocol.md describes the API.
void route_review(service::Context& context, net::Exchange& exchange, std::string_view session_id,
                  std::string_view operation);

/// `/api/extension/`: for the extension, before it has a review.
void route_extension(service::Context& context, net::Exchange& exchange,
                     std::string_view operation);

/// Serves every request to a device's own listener.
void route_device(device::Link& link, net::Exchange& exchange);
void serve_device_page(net::Exchange& exchange);

/// Serves the shell's page for a session. It holds nothing of the session but its artifact's
/// origin.
void serve_shell(service::Context& context, net::Exchange& exchange, std::string_view session_id);

void serve_gallery(const service::Context& context, net::Exchange& exchange);
void serve_asset(net::Exchange& exchange, std::string_view name);

/// Serves the worker that holds a speech vendor's socket. A worker has the content policy that came
/// with its script, so the shell's policy names no vendor, and the shell needs no reload when the
/// settings change.
void serve_speech_socket(service::Context& context, net::Exchange& exchange);

} // namespace vi::http
