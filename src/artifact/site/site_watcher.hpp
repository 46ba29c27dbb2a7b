#pragma once

#include "artifact/watching/source_follower.hpp"
#include "artifact/watching/watcher.hpp"

#include <functional>
#include <mutex>

namespace vi::artifact {

/// Keeps a site's state up to date. The service cannot see the site itself, so the revision moves
/// with the project's source, and with each reload, which may have brought a new deployment.
class SiteWatcher : public SourceWatcher {
public:
  /// `on_change` is called, with no lock held, after `state()` has changed.
  SiteWatcher(SourceOptions source, std::int64_t reloads, std::function<void()> on_change)
      : m_on_change(std::move(on_change)), m_source(std::move(source)), m_reloads(reloads) {}

  PageState state() const override;
  void poll() override;
  PageState refresh() override;

  std::optional<std::string> why_no_source() const override;
  std::vector<fs::path> files() const override;
  std::vector<fs::path> recent_files() const override;

  void count_reload();

private:
  /// Takes over the lock on `m_looking`, and releases it before `m_on_change` runs.
  PageState publish(std::unique_lock<std::mutex> looked);

  const std::function<void()> m_on_change;

  /// Held while looking at the disk, and locked before `m_publishing`.
  mutable std::mutex m_looking;
  SourceFollower m_source;
  std::int64_t m_reloads;

  mutable std::mutex m_publishing;
  PageState m_published;
};

} // namespace vi::artifact
