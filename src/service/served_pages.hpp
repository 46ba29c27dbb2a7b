#pragma once

#include "gateway/page_watcher.hpp"

#include <map>
#include <memory>
#include <mutex>

namespace vi::gateway {
class Gateway;
}

namespace vi::service {

struct Context;
class Freezer;

/// A session's artifact, being watched and served.
struct ServedPage {
  std::shared_ptr<gateway::PageWatcher> watcher;
  int port = 0;
  std::string origin;
  std::string entry_url;
  std::string archive_secret;
  std::shared_ptr<Freezer> freezer;
};

/// The gateways. Each starts when its session is first used, on the port that it had before. Safe
/// to use from any thread, but never inside a transaction.
class ServedPages {
public:
  explicit ServedPages(Context& context);
  ~ServedPages();

  ServedPage serve(const std::string& session_id);

  /// Stops serving, so that the next `serve` takes up the session's new settings.
  void withdraw(const std::string& session_id);

private:
  struct Entry {
    ServedPage page;
    std::unique_ptr<gateway::Gateway> gateway;
  };

  Entry start(const std::string& session_id);

  Context& m_context;
  std::mutex m_mutex;
  std::map<std::string, Entry> m_entries;
};

} // namespace vi::service
