#pragma once

#include "artifact/watching/folder_events.hpp"
#include "artifact/watching/repository.hpp"
#include "artifact/watching/source_file.hpp"

#include <set>

namespace vi::artifact {

struct SourceLimits {
  /// The most files and folders together.
  std::size_t entries = 100'000;
  std::uint64_t bytes = std::uint64_t{2} << 30U;
};

/// The source files under a root, as far as it has been told to look. Paths are absolute, and a
/// folder's ends in `/`. Not thread-safe.
///
/// It applies git's rules itself, since `git ls-files` would walk the whole tree at every save, and
/// has no answer outside a repository.
class SourceTree {
public:
  /// Lists everything but `skipped`. `events` must outlive the tree, and is told of each folder.
  SourceTree(const fs::path& root, const fs::path& skipped, SourceLimits limits,
             FolderEvents& events);

  /// Looks again at one name in a folder, after an event. No `/` ends `path`.
  void look_at(const std::string& path);
  /// Looks again at the root itself, and at what git keeps outside the tree.
  void check_root_and_git();
  /// Compares the next `count` files and folders with the disk. Returns whether it has come to the
  /// end, after which it starts over.
  bool sweep(std::size_t count);
  void sweep_all();
  /// Compares the files that changed last, which are the likeliest to change next.
  void sweep_recent();

  /// Reads what has been found to differ. Returns whether any content or name has changed.
  bool read_changes();

  /// Whether a file of the last `take_revision` has vanished or looks cut short.
  bool looks_unfinished() const;
  std::string take_revision();

  std::vector<fs::path> files() const;
  std::vector<fs::path> recent_files() const;

  bool has(const std::string& file) const {
    return m_files.contains(file);
  }
  bool is_empty() const {
    return m_files.empty();
  }
  /// Whether the tree exceeds its limits. If so, it has stopped looking, and is of no further use.
  bool is_over_limits() const {
    return m_files.size() + m_folders.size() > m_limits.entries || m_bytes > m_limits.bytes;
  }

private:
  struct Sighting {
    Signature signature;
    bool fresh = false;

    bool holds_for(const Signature& now) const {
      return !fresh && signature == now;
    }
  };

  struct File {
    Sighting seen;
    SourceContent content;
  };

  struct Folder {
    Sighting seen;
    /// The state of the folder's `.gitignore`, which may ignore itself.
    Sighting ignore_file;
    std::string ignore_text;
    IgnoreRules::Shared rules;
    std::shared_ptr<Repository> repository;
    bool has_git = false;
    /// Whether the folder is ignored, so that only what git tracks in it counts.
    bool ignored = false;
    int watch = -1;
  };

  enum class Depth { shallow, deep };

  void list(const std::string& path, Depth depth);
  Depth read_rules(const std::string& path, Folder& folder, Depth depth);
  void examine(const std::string& path, const Folder& parent, Depth depth);
  void examine_folder(const std::string& path, const Signature& signature, bool ignored,
                      Depth depth);
  void examine_file(const std::string& path, const Signature& signature);
  void check_folder(const std::string& path);
  void check_file(const std::string& path);
  std::set<std::string> known_in(const std::string& folder) const;
  void drop_file(const std::string& path);
  void drop_folder(const std::string& path);
  void note_recent(const std::string& path, const Signature& signature);

  std::string m_root;
  std::string m_skipped;
  SourceLimits m_limits;
  FolderEvents& m_events;

  std::map<std::string, Folder> m_folders;
  std::map<std::string, File> m_files;
  std::uint64_t m_bytes = 0;
  std::set<std::string> m_repository_folders;
  std::set<std::string> m_unread;
  bool m_dropped = false;
  /// What the last revision had of each file that has changed since. No digest if it had nothing.
  std::map<std::string, SourceContent> m_before;
  /// The files that were modified last, by time of modification.
  std::set<std::pair<std::int64_t, std::string>> m_recent;
  std::string m_swept_until;
};

} // namespace vi::artifact
