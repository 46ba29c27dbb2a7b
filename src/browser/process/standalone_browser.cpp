#include "browser/process/standalone_browser.hpp"

#include <array>

namespace vi::browser {

StandaloneBrowser::StandaloneBrowser(const util::Wakeup& interruption)
    : m_guard([this, &interruption] {
        const std::array events{interruption.fd(), m_finished.fd()};
        while (!util::wait_readable(events, std::chrono::hours(1))) {
        }
        m_chromium.shut_down();
      }) {}

StandaloneBrowser::~StandaloneBrowser() {
  dismiss();
  m_guard.join();
}

} // namespace vi::browser
