#include "artifact/site/site_watcher.hpp"

#include "util/blake3.hpp"

#include <utility>

namespace vi::artifact {

PageState SiteWatcher::state() const {
  const std::lock_guard lock(m_publishing);
  return m_published;
}

void SiteWatcher::poll() {
  if (std::unique_lock lock(m_looking, std::try_to_lock); lock) {
    m_source.poll();
    publish(std::move(lock));
  }
}

PageState SiteWatcher::refresh() {
  std::unique_lock lock(m_looking);
  m_source.refresh();
  return publish(std::move(lock));
}

std::optional<std::string> SiteWatcher::why_no_source() const {
  const std::lock_guard lock(m_looking);
  return m_source.why_no_source();
}

std::vector<fs::path> SiteWatcher::files() const {
  const std::lock_guard lock(m_looking);
  return m_source.files();
}

std::vector<fs::path> SiteWatcher::recent_files() const {
  const std::lock_guard lock(m_looking);
  return m_source.recent_files();
}

void SiteWatcher::count_reload() {
  const std::lock_guard lock(m_looking);
  ++m_reloads;
}

PageState SiteWatcher::publish(std::unique_lock<std::mutex> looked) {
  const auto revision =
      "blake3:" + util::blake3_hex(m_source.revision() + " " + std::to_string(m_reloads));
  PageState next{.revision = revision, .content = revision};
  std::unique_lock lock(m_publishing);
  const bool changed = std::exchange(m_published, next) != next;
  lock.unlock();
  looked.unlock();
  if (changed) {
    m_on_change();
  }
  return next;
}

} // namespace vi::artifact
