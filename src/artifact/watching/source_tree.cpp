#include "artifact/watching/source_tree.hpp"

#include "util/blake3.hpp"

#include "util/keys.hpp"
#include <algorithm>

namespace vi::artifact {
namespace {

constexpr std::size_t k_recent_files = 32;

struct Status {
  enum class Kind { none, file, link, folder };

  Kind kind = Kind::none;
  Signature signature;
};

/// What is at `path`, following no link. A FIFO, a socket or a device is `Kind::none`.
Status status_of(const std::string& path) {
  struct stat status {};
  if (::lstat(path.c_str(), &status) != 0) {
    return {};
  }
  if (S_ISDIR(status.st_mode)) {
    return {Status::Kind::folder, signature_of(status)};
  }
  if (S_ISLNK(status.st_mode)) {
    return {Status::Kind::link, signature_of(status)};
  }
  return S_ISREG(status.st_mode) ? Status{Status::Kind::file, signature_of(status)} : Status{};
}

std::string as_folder(const fs::path& path) {
  return (path / "").string();
}

std::string parent_of(const std::string& path) {
  return path.substr(0, path.rfind('/', path.size() - 2) + 1);
}

/// A key that sorts after everything in the folder, and before whatever follows.
std::string end_of(std::string folder) {
  ++folder.back();
  return folder;
}

/// Adds the paths in `entries` that lie directly in `folder`, with no `/` at the end.
template <typename Entries>
void add_children(const Entries& entries, const std::string& folder, std::set<std::string>& paths) {
  auto entry = entries.upper_bound(folder);
  while (entry != entries.end() && entry->first.starts_with(folder)) {
    const auto slash = entry->first.find('/', folder.size());
    const auto child = entry->first.substr(0, slash);
    entry =
        slash == std::string::npos ? std::next(entry) : entries.lower_bound(end_of(child + '/'));
    paths.insert(child);
  }
}

} // namespace

SourceTree::SourceTree(const fs::path& root, const fs::path& skipped, SourceLimits limits,
                       FolderEvents& events)
    : m_root(as_folder(root)), m_skipped(as_folder(skipped)), m_limits(limits), m_events(events) {
  check_root_and_git();
}

void SourceTree::look_at(const std::string& path) {
  const auto parent = m_folders.find(parent_of(path));
  if (parent == m_folders.end()) {
    return;
  }
  if (path.ends_with("/.gitignore") || path.ends_with("/.git")) {
    list(parent->first, Depth::shallow);
  } else if (m_folders.contains(path + '/')) {
    // The folder may have been made anew, with the same inode but without its watch.
    examine(path, parent->second, Depth::deep);
  } else {
    examine(path, parent->second, Depth::shallow);
  }
}

void SourceTree::check_root_and_git() {
  check_folder(m_root);
  for (const auto& path : std::set(m_repository_folders)) {
    const auto folder = m_folders.find(path);
    if (folder != m_folders.end() && folder->second.repository->update()) {
      list(path, Depth::deep);
    }
  }
}

bool SourceTree::sweep(std::size_t count) {
  for (; count > 0 && !is_over_limits(); --count) {
    const auto file = m_files.upper_bound(m_swept_until);
    const auto folder = m_folders.upper_bound(m_swept_until);
    if (folder != m_folders.end() && (file == m_files.end() || folder->first < file->first)) {
      m_swept_until = folder->first;
      check_folder(m_swept_until);
    } else if (file != m_files.end()) {
      m_swept_until = file->first;
      check_file(m_swept_until);
    } else {
      break;
    }
  }
  if (count > 0) {
    m_swept_until.clear();
  }
  return count > 0;
}

void SourceTree::sweep_all() {
  m_swept_until.clear();
  sweep(std::numeric_limits<std::size_t>::max());
}

void SourceTree::sweep_recent() {
  for (const auto& [time, path] : std::set(m_recent)) {
    check_file(path);
  }
}

std::vector<fs::path> SourceTree::files() const {
  const auto paths = util::keys_of(m_files);
  return {paths.begin(), paths.end()};
}

std::vector<fs::path> SourceTree::recent_files() const {
  std::vector<fs::path> files;
  files.reserve(m_recent.size());
  for (const auto& [time, path] : m_recent) {
    files.emplace_back(path);
  }
  return files;
}

bool SourceTree::read_changes() {
  bool changed = std::exchange(m_dropped, false);
  for (const auto& path : std::exchange(m_unread, {})) {
    auto& file = m_files.at(path);
    auto content = read_source(path, file.seen.signature);
    if (content.digest != file.content.digest) {
      m_before.emplace(path, file.content);
      file.content = std::move(content);
      changed = true;
    }
  }
  return changed;
}

bool SourceTree::looks_unfinished() const {
  return std::any_of(m_before.begin(), m_before.end(), [&](const auto& before) {
    const auto file = m_files.find(before.first);
    return file == m_files.end() ? !before.second.digest.empty()
                                 : looks_cut_short(before.second, file->second.content);
  });
}

std::string SourceTree::take_revision() {
  m_before.clear();
  util::Blake3 hash;
  for (const auto& [path, file] : m_files) {
    hash.update(path.substr(m_root.size()) + '\0' + file.content.digest + '\0');
  }
  return "blake3:" + hash.hex();
}

void SourceTree::list(const std::string& path, Depth depth) {
  auto& folder = m_folders.at(path);
  // The folder is watched first, so that nothing falls between the listing and the events.
  const int watch = m_events.watch(path);
  if (watch != folder.watch) {
    m_events.forget(std::exchange(folder.watch, watch), path);
  }
  const auto signature = status_of(path).signature;
  folder.seen = {signature, is_fresh(signature)};
  depth = read_rules(path, folder, depth);

  auto children = known_in(path);
  std::error_code error;
  for (fs::directory_iterator entry(path, error), end; !error && entry != end;
       entry.increment(error)) {
    children.insert(entry->path().string());
  }
  for (const auto& child : children) {
    if (!is_over_limits()) {
      examine(child, folder, depth);
    }
  }
}

/// Reads a folder's ignore rules. Returns how deep the listing must go, given what has changed.
SourceTree::Depth SourceTree::read_rules(const std::string& path, Folder& folder, Depth depth) {
  const auto ignore_file = status_of(path + ".gitignore");
  folder.ignore_file = {ignore_file.signature, is_fresh(ignore_file.signature)};
  auto text = ignore_file.kind == Status::Kind::file ? read_ignore_file(path + ".gitignore") : "";
  const bool has_git = status_of(path + ".git").kind != Status::Kind::none;
  if (depth == Depth::shallow && text == folder.ignore_text && has_git == folder.has_git) {
    return depth;
  }

  if (has_git || path == m_root) {
    if (m_repository_folders.insert(path).second || has_git != folder.has_git) {
      folder.repository = std::make_shared<Repository>(path);
    }
    folder.rules = folder.repository->rules();
    folder.ignored = folder.repository->is_ignored();
  } else {
    const auto& parent = m_folders.at(parent_of(path));
    m_repository_folders.erase(path);
    folder.repository = parent.repository;
    folder.rules = parent.rules;
  }
  if (!text.empty()) {
    folder.rules =
        std::make_shared<IgnoreRules>(text, path, folder.rules, folder.repository->ignores_case());
  }
  folder.ignore_text = std::move(text);
  folder.has_git = has_git;
  return Depth::deep;
}

void SourceTree::examine(const std::string& path, const Folder& parent, Depth depth) {
  const auto status = status_of(path);
  const bool is_folder = status.kind == Status::Kind::folder;
  const auto name = std::string_view(path).substr(path.rfind('/') + 1);
  bool counts = status.kind != Status::Kind::none && !is_never_source(name, is_folder) &&
                path + '/' != m_skipped;
  const bool ignored = counts && (parent.ignored || parent.rules->ignores(path, is_folder));
  counts = counts && (!ignored || parent.repository->tracks(path));

  if (!counts || is_folder) {
    drop_file(path);
  }
  if (!counts || !is_folder) {
    drop_folder(path + '/');
  }
  if (counts && is_folder) {
    examine_folder(path + '/', status.signature, ignored, depth);
  } else if (counts) {
    examine_file(path, status.signature);
  }
}

void SourceTree::examine_folder(const std::string& path, const Signature& signature, bool ignored,
                                Depth depth) {
  const auto [entry, is_new] = m_folders.try_emplace(path);
  auto& folder = entry->second;
  if (is_new || depth == Depth::deep || folder.seen.signature.inode != signature.inode) {
    folder.ignored = ignored;
    list(path, Depth::deep);
  }
}

void SourceTree::examine_file(const std::string& path, const Signature& signature) {
  auto& seen = m_files[path].seen;
  if (seen.holds_for(signature)) {
    return;
  }
  m_bytes += bytes_to_read(signature) - bytes_to_read(seen.signature);
  m_recent.erase({seen.signature.modified_ns, path});
  note_recent(path, signature);
  seen = {signature, is_fresh(signature)};
  m_unread.insert(path);
}

void SourceTree::check_folder(const std::string& path) {
  const auto status = status_of(path == "/" ? path : path.substr(0, path.size() - 1));
  if (status.kind != Status::Kind::folder) {
    drop_folder(path);
    return;
  }
  const auto [entry, is_new] = m_folders.try_emplace(path);
  const auto& folder = entry->second;
  const bool had_rules = folder.ignore_file.signature != Signature{};
  if (is_new || folder.seen.signature.inode != status.signature.inode) {
    list(path, Depth::deep);
  } else if (!folder.seen.holds_for(status.signature) ||
             (had_rules &&
              !folder.ignore_file.holds_for(status_of(path + ".gitignore").signature))) {
    list(path, Depth::shallow);
  }
}

void SourceTree::check_file(const std::string& path) {
  const auto file = m_files.find(path);
  if (file != m_files.end() && !file->second.seen.holds_for(status_of(path).signature)) {
    look_at(path);
  }
}

std::set<std::string> SourceTree::known_in(const std::string& folder) const {
  std::set<std::string> paths;
  add_children(m_files, folder, paths);
  add_children(m_folders, folder, paths);
  return paths;
}

void SourceTree::drop_file(const std::string& path) {
  const auto dropped = m_files.extract(path);
  if (!dropped) {
    return;
  }
  const auto& file = dropped.mapped();
  m_before.emplace(path, file.content);
  m_bytes -= bytes_to_read(file.seen.signature);
  m_recent.erase({file.seen.signature.modified_ns, path});
  m_unread.erase(path);
  m_dropped = true;
}

void SourceTree::drop_folder(const std::string& path) {
  if (!m_folders.contains(path)) {
    return;
  }
  const auto end = end_of(path);
  for (auto file = m_files.lower_bound(path); file != m_files.end() && file->first < end;) {
    drop_file(std::string(file++->first));
  }
  auto folder = m_folders.find(path);
  while (folder != m_folders.end() && folder->first < end) {
    m_events.forget(folder->second.watch, folder->first);
    m_repository_folders.erase(folder->first);
    folder = m_folders.erase(folder);
  }
}

void SourceTree::note_recent(const std::string& path, const Signature& signature) {
  m_recent.emplace(signature.modified_ns, path);
  if (m_recent.size() > k_recent_files) {
    m_recent.erase(m_recent.begin());
  }
}

} // namespace vi::artifact
