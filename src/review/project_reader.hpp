#pragma once

// What a model may read of a project: no hidden or ignored file, and nothing outside it.

#include "store/tables/sessions.hpp"

namespace vi::review {

/// The answers are text for a model. Reads the project's folders as it is constructed.
class ProjectReader {
public:
  /// Nothing in `data_folder` is read, since that holds the keys.
  ProjectReader(const store::Session& session, const fs::path& data_folder);

  /// A file's first 32 KB. Fails alike for a file that is missing and one that may not be read.
  std::string read(std::string_view path) const;

  /// The paths and the lines that hold `words`, in any case.
  std::string search(std::string_view words) const;

private:
  fs::path m_project;
  std::vector<fs::path> m_files;
};

} // namespace vi::review
