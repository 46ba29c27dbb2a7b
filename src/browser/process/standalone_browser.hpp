#pragma once

#include "browser/process/chromium.hpp"
#include "util/system/temporary_folder.hpp"

#include <thread>

namespace vi::browser {

/// A browser for a command that runs with no service. However the command ends, no process or file
/// is left behind.
class StandaloneBrowser {
public:
  /// Raising `interruption` makes whatever uses the browser fail at once.
  explicit StandaloneBrowser(const util::Wakeup& interruption);
  StandaloneBrowser(const StandaloneBrowser&) = delete;
  StandaloneBrowser& operator=(const StandaloneBrowser&) = delete;
  ~StandaloneBrowser();

  Chromium& chromium() {
    return m_chromium;
  }

  /// Lets the browser start to exit while the command does the rest.
  void dismiss() const {
    m_finished.raise();
  }

private:
  util::TemporaryFolder m_profiles{"the browser's profile"};
  Chromium m_chromium{m_profiles.path};
  util::Wakeup m_finished;
  std::thread m_guard;
};

} // namespace vi::browser
