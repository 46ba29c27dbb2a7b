#pragma once

// The environment variables. Each function fails, naming the variable, if its value is invalid.

#include "util/system/files.hpp"

#include <chrono>
#include <optional>

namespace vi::control {

constexpr int k_max_port = 65535;

/// `VISUAL_INTENT_DATA_DIR` and what is in it.
class DataDirectory {
public:
  explicit DataDirectory(fs::path path) : m_path(std::move(path)) {}
  static DataDirectory from_environment();

  const fs::path& path() const {
    return m_path;
  }
  fs::path store() const {
    return m_path / "store.sqlite";
  }
  fs::path blobs() const {
    return m_path / "blobs";
  }
  /// The JPEG files that agents are pointed to.
  fs::path pictures() const {
    return m_path / "pictures";
  }
  /// Headless Chromium's profiles, while it runs.
  fs::path profiles() const {
    return m_path / "profiles";
  }
  /// The unpacked extension, once it has been written.
  fs::path extension() const {
    return m_path / "extension";
  }
  fs::path log() const {
    return m_path / "service.log";
  }
  /// The running service's port, pid and version.
  fs::path record() const {
    return m_path / "service.json";
  }
  /// The control token, and nothing else.
  fs::path token() const {
    return m_path / "token";
  }
  fs::path remembered_port() const {
    return m_path / "port.json";
  }
  /// Held by the service for as long as it lives.
  fs::path service_lock() const {
    return m_path / "service.lock";
  }
  /// Held by the client that is starting the service.
  fs::path start_lock() const {
    return m_path / "start.lock";
  }
  /// A file for each agent, which it keeps locked for as long as it lives.
  fs::path agents() const {
    return m_path / "agents";
  }

private:
  fs::path m_path;
};

/// `VISUAL_INTENT_PORT`. 0 is any free port.
int port_setting();

/// `VISUAL_INTENT_NO_OPEN`.
bool may_open_browser();

/// `VISUAL_INTENT_WAIT_MS`.
std::optional<std::chrono::milliseconds> hold_setting();

/// Makes a path absolute, however a person or a model spells it: relative, with `~`, or as a
/// `file:` URL.
fs::path absolute_path(const std::string& spelling);

} // namespace vi::control
