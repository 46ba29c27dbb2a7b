#pragma once

#include "browser/chromium.hpp"
#include "client/settings.hpp"
#include "service/attendance.hpp"
#include "service/bell.hpp"
#include "service/checker.hpp"
#include "service/examiner.hpp"
#include "service/served_pages.hpp"
#include "store/blobs.hpp"
#include "store/store.hpp"

#include <atomic>

namespace vi::service {

/// What the operations work on. They are free functions, called on many threads at once.
struct Context {
  Context(client::DataDirectory directory, std::string_view layer)
      : data(std::move(directory)), layer_script(layer),
        store(data.store(), store::Connection::Mode::read_write), blobs(data.blobs()),
        pictures(data.pictures(), ".jpg") {}

  const client::DataDirectory data;
  const std::string_view layer_script;
  const std::chrono::steady_clock::time_point started_at = std::chrono::steady_clock::now();
  /// The shell's. Set before the first request.
  int port = 0;
  std::atomic<bool> stopping = false;
  store::Store store;
  const store::Blobs blobs;
  const store::Blobs pictures;
  Bell bell;
  Attendance attendance;
  browser::Chromium chromium{data.profiles()};
  Checker checker{chromium};
  Examiner examiner{*this};
  /// Last, since the gateways use the rest until they have stopped.
  ServedPages pages{*this};
};

} // namespace vi::service
