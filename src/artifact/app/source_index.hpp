#pragma once

#include "artifact/watching/file_cache.hpp"
#include "artifact/watching/watcher.hpp"
#include "provenance/source_file.hpp"

#include <mutex>

namespace vi::artifact {

/// The text of an app's source, for searching. It is read when first needed, and each file again
/// only once it has changed. Safe to use from any thread.
class SourceIndex {
public:
  /// `watcher` must outlive the index.
  SourceIndex(fs::path project, SourceWatcher& watcher)
      : m_project(std::move(project)), m_watcher(watcher) {}

  /// The files that are searched. There are none if they pass the limit together, since in a part
  /// of them one of two like tags would seem the only one.
  provenance::SourceFiles files();

private:
  struct Entry {
    Signature signature;
    std::shared_ptr<const provenance::SourceFile> file;
  };

  void read_changes();

  const fs::path m_project;
  SourceWatcher& m_watcher;
  std::mutex m_mutex;
  std::string m_revision;
  std::map<fs::path, Entry> m_entries;
};

} // namespace vi::artifact
