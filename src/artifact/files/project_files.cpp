#include "artifact/files/project_files.hpp"

#include "markup/characters.hpp"
#include "util/text.hpp"

#include <deque>
#include <set>

namespace vi::artifact {
namespace {

constexpr int k_max_depth = 4;
constexpr std::size_t k_max_entries = 200000;

bool is_off_limits(const fs::path& name) {
  return name.native().starts_with('.') || name == "node_modules";
}

bool marks_a_server_folder(const fs::path& name) {
  return name == "package.json" || name == "index.html" ||
         name.native().starts_with("vite.config.");
}

/// Adds the folders under `top` where a dev server might run. Returns false if there was too much
/// to look through.
bool add_server_folders(const fs::path& top, std::set<fs::path>& found) {
  std::deque<std::pair<fs::path, int>> waiting{{top, 0}};
  for (std::size_t seen = 0; !waiting.empty(); waiting.pop_front()) {
    const auto [folder, depth] = waiting.front();
    std::error_code error;
    for (fs::directory_iterator entry(folder, error); entry != fs::directory_iterator();
         entry.increment(error)) {
      const auto name = entry->path().filename();
      if (++seen > k_max_entries) {
        return false;
      }
      if (marks_a_server_folder(name)) {
        found.insert(folder);
      } else if (depth < k_max_depth && !is_off_limits(name) && !entry->is_symlink(error) &&
                 entry->is_directory(error)) {
        waiting.emplace_back(entry->path(), depth + 1);
      }
    }
  }
  return true;
}

std::vector<fs::path> server_folders(const fs::path& project, const fs::path& source_root) {
  std::set<fs::path> folders{project};
  // An incomplete list is dropped, since in it one of two files would look like the only one.
  if (!add_server_folders(project, folders)) {
    folders.clear();
  }
  if (!source_root.empty() && source_root != project) {
    std::set<fs::path> below;
    if (add_server_folders(source_root, below)) {
      folders.merge(below);
    }
    for (auto above = source_root; above != project && util::is_within(project, above);
         above = above.parent_path()) {
      folders.insert(above);
    }
  }
  return {folders.begin(), folders.end()};
}

} // namespace

std::optional<fs::path> ProjectFiles::find(std::string_view claimed) {
  if (claimed.find('\0') != std::string_view::npos) {
    return std::nullopt;
  }
  std::string path(claimed);
  std::ranges::replace(path, '\\', '/');
  if (path.size() > 2 && markup::is_letter(path[0]) && path.compare(1, 2, ":/") == 0) {
    // A dev server on Windows, seen from WSL.
    return readable("/mnt/" + util::to_lower(path.substr(0, 1)) + path.substr(2));
  }
  for (const std::string_view prefix : {"/@fs/", "file:///"}) {
    if (path.starts_with(prefix)) {
      return readable(path.substr(prefix.size() - 1));
    }
  }
  if (path.starts_with('/')) {
    if (auto file = readable(path)) {
      return file;
    }
  }
  return m_is_wanted(path) ? find_relative(fs::path(path).relative_path()) : std::nullopt;
}

std::optional<fs::path> ProjectFiles::readable(const fs::path& path) const {
  std::error_code error;
  auto file = fs::canonical(path, error);
  // An app that was opened from the top of the file system has no project to read in.
  if (error || !m_project.has_relative_path() || !util::is_within(m_project, file) ||
      !m_is_wanted(file)) {
    return std::nullopt;
  }
  const auto inside = file.lexically_relative(m_project);
  if (std::any_of(inside.begin(), inside.end(), is_off_limits) ||
      !fs::is_regular_file(file, error) || fs::file_size(file, error) > k_max_component_bytes) {
    return std::nullopt;
  }
  return file;
}

std::optional<fs::path> ProjectFiles::find_relative(const fs::path& path) {
  if (!m_server_folders) {
    m_server_folders = server_folders(m_project, m_source_root);
  }
  std::set<fs::path> in_root;
  std::set<fs::path> elsewhere;
  for (const auto& folder : *m_server_folders) {
    if (const auto file = readable(folder / path)) {
      const bool is_in_root = !m_source_root.empty() && util::is_within(m_source_root, *file);
      (is_in_root ? in_root : elsewhere).insert(*file);
    }
  }
  // Naming a source root is how the person says which app of several this is.
  const auto& files = in_root.empty() ? elsewhere : in_root;
  return files.size() == 1 ? std::optional(*files.begin()) : std::nullopt;
}

} // namespace vi::artifact
