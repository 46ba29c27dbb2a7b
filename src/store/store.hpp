#pragma once

#include "store/sqlite.hpp"

namespace vi::store {

/// The database, in WAL mode with full sync. Safe to use from any thread, one at a time.
class Store {
public:
  /// For writing, creates or migrates it. Either way, one from a newer version is refused
  /// untouched.
  Store(const fs::path& file, Connection::Mode mode);

  /// Waits for the transaction before it to end, so never begin one inside another.
  Transaction begin() {
    return {m_connection, m_mutex};
  }

private:
  void migrate(std::int64_t format);

  Connection m_connection;
  std::mutex m_mutex;
};

} // namespace vi::store
