#pragma once

#include "artifact/origins.hpp"
#include "artifact/saved_page.hpp"

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace vi::gateway {

struct PageState {
  /// "blake3:" and 64 hex digits. While there is a problem, the last that could be read, if any.
  std::string revision;
  /// Differs whenever the stage should reload: the revision changed, or a file that the page
  /// loaded later did. It is derived from content, so it survives a restart of the service.
  std::string content;
  /// Why the page cannot be read just now, as a sentence that names the file.
  std::optional<std::string> problem;
  std::vector<artifact::RefusedAsset> refused_assets;
  /// The remote origins that the page and its stylesheets would load from.
  artifact::OriginUses remote_origins;

  bool operator==(const PageState&) const = default;
};

/// A page's bytes together with the state that they belong to.
struct PageSnapshot {
  PageState state;
  /// Null while there is a problem.
  std::shared_ptr<const std::string> html;
};

/// Keeps a saved page's state up to date. Safe to use from any thread.
class PageWatcher {
public:
  /// Reads nothing yet. `on_change` is called, with no lock held, after `state()` has changed.
  PageWatcher(artifact::SavedPage page, std::function<void()> on_change);
  PageWatcher(const PageWatcher&) = delete;
  PageWatcher& operator=(const PageWatcher&) = delete;
  ~PageWatcher();

  const artifact::SavedPage& page() const;

  /// As of the last `poll` or `refresh`. Never waits for the disk.
  PageState state() const;

  /// Call about ten times a second while someone is looking. Costs a `stat` a file, and takes a
  /// change only once the files have settled.
  void poll();

  /// Brings the state up to date with the disk now, and returns it. Cheap when nothing changed.
  /// If a file has just vanished or looks half written, it waits up to two seconds for the rest.
  PageState refresh();

  /// `refresh`, with the page's bytes.
  PageSnapshot snapshot();

  /// Watches a file that the browser is about to be given, or refused, from now on. `route` is the
  /// request's percent-encoded path. This alone never changes `content`.
  void note_request(const std::string& route);

private:
  class Tracker;

  void publish();

  artifact::SavedPage m_page;
  std::function<void()> m_on_change;
  std::unique_ptr<Tracker> m_tracker;
};

} // namespace vi::gateway
