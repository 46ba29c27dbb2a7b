#pragma once

#include "client/settings.hpp"
#include "net/socket.hpp"

namespace vi::service {

/// Listens on `demanded`, or fails. Without one: on the port that `VISUAL_INTENT_PORT` led to last
/// time, so that review URLs keep working; else on that setting's port; else on any free one.
net::Listener take_shell_port(const client::DataDirectory& data, std::optional<int> demanded);

} // namespace vi::service
