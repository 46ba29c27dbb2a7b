#pragma once

#include "gateway/app_watcher.hpp"
#include "store/sessions.hpp"

namespace vi::service {

/// What the service has of a running app, apart from its gateway.
struct ServedApp {
  ServedApp(artifact::Origin origin, gateway::IsOwnPort is_own_port, const store::Session& session,
            const fs::path& data_folder, std::function<void()> on_change)
      : server(std::move(origin), std::move(is_own_port)),
        watcher(server, session.root, session.route, std::move(on_change), data_folder) {}

  gateway::DevServer server;
  gateway::AppWatcher watcher;
};

} // namespace vi::service
