#pragma once

#include "artifact/files/saved_page.hpp"
#include "markup/origins.hpp"

#include <optional>
#include <string>
#include <vector>

namespace vi::artifact {

struct PageState {
  /// "blake3:" and 64 hex digits. While there is a problem, the last that could be read, if any.
  std::string revision;
  /// A value that differs whenever the stage should reload: the revision changed, or a file that
  /// the page loaded later did. It is derived from content, so it survives a restart of the
  /// service.
  std::string content;
  /// Why the artifact cannot be read just now, as a sentence that names the file or the server.
  std::optional<std::string> problem;
  std::vector<RefusedAsset> refused_assets;
  /// The remote origins that the page and its stylesheets would load from.
  markup::OriginUses remote_origins;

  bool operator==(const PageState&) const = default;
};

/// Keeps an artifact's state up to date. Safe to use from any thread.
class Watcher {
public:
  Watcher() = default;
  Watcher(const Watcher&) = delete;
  Watcher& operator=(const Watcher&) = delete;
  virtual ~Watcher() = default;

  /// The state as of the last `poll` or `refresh`. Never waits.
  virtual PageState state() const = 0;

  /// Call about ten times a second while someone is looking. It takes a change only once the change
  /// has settled, and never waits for a server.
  virtual void poll() = 0;

  /// Brings the state up to date now, and returns it. Cheap when nothing changed.
  virtual PageState refresh() = 0;
};

/// A watcher whose revision follows a folder of source.
class SourceWatcher : public Watcher {
public:
  /// Why there is no source to follow, as a clause such as "the folder has no files". As of the
  /// last `refresh`.
  virtual std::optional<std::string> why_no_source() const = 0;

  /// The source files, as of the last look.
  virtual std::vector<fs::path> files() const = 0;

  /// The source files that were modified last.
  virtual std::vector<fs::path> recent_files() const = 0;
};

} // namespace vi::artifact
