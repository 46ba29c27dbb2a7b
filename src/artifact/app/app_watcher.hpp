#pragma once

#include "artifact/app/dev_server.hpp"
#include "artifact/watching/watcher.hpp"

namespace vi::artifact {

/// Keeps a running app's state up to date. Its `content` is its revision, and its `problem` is that
/// the server does not answer, during which the revision still follows the source.
class AppWatcher : public SourceWatcher {
public:
  /// Reads nothing yet. `root` is a canonical folder, or empty if there is no source to read.
  /// `route` is where the app was opened. `server` must outlive the watcher. `on_change` is called,
  /// with no lock held, after `state()` has changed. Nothing in `data_folder` counts as source.
  AppWatcher(const DevServer& server, fs::path root, const std::string& route,
             std::function<void()> on_change, const fs::path& data_folder = {});
  ~AppWatcher() override;

  PageState state() const override;
  void poll() override;
  /// The returned revision is never empty. Waits a few seconds at most for a save or for the
  /// server.
  PageState refresh() override;

  /// With no source, the revision follows what the server sends.
  std::optional<std::string> why_no_source() const override;
  std::vector<fs::path> files() const override;
  std::vector<fs::path> recent_files() const override;

  enum class Relayed { document, script, style };

  /// Records that the gateway has relayed a successful GET of this path and query. Cheap. This
  /// alone never changes the revision.
  void note_relayed(Relayed what, const std::string& target);

private:
  struct State;
  std::unique_ptr<State> m_state;
};

} // namespace vi::artifact
