#pragma once

#include "provenance/source_file.hpp"
#include "util/system/files.hpp"

namespace vi::artifact {

constexpr std::uint64_t k_max_component_bytes = std::uint64_t{2} << 20U;

inline bool may_hold_components(const fs::path& file) {
  return provenance::syntax_of(file.native()).has_value();
}

/// Finds the files that an app's page names as its source. The page can name anything.
class ProjectFiles {
public:
  using IsWanted = bool (*)(const fs::path& file);

  /// Both paths are canonical. `source_root` may be empty.
  ProjectFiles(fs::path project, fs::path source_root, IsWanted is_wanted = may_hold_components)
      : m_project(std::move(project)), m_source_root(std::move(source_root)),
        m_is_wanted(is_wanted) {}

  /// The canonical path of the one file that `claimed` can mean, as an absolute path, a path in one
  /// of Vite's URLs, or a path from the dev server's folder. The file must be a regular file of the
  /// project of the wanted kind, of modest size, neither hidden nor in `node_modules`.
  std::optional<fs::path> find(std::string_view claimed);

private:
  std::optional<fs::path> readable(const fs::path& path) const;
  std::optional<fs::path> find_relative(const fs::path& path);

  fs::path m_project;
  fs::path m_source_root;
  IsWanted m_is_wanted;
  /// Where a dev server might run. Listed when first needed.
  std::optional<std::vector<fs::path>> m_server_folders;
};

} // namespace vi::artifact
