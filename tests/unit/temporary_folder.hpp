#pragma once

#include "util/crypto.hpp"

#include <filesystem>
#include <fstream>

namespace vi {

/// An empty folder that is removed with the object.
class TemporaryFolder {
public:
  TemporaryFolder()
      : m_path(std::filesystem::canonical(std::filesystem::temp_directory_path()) /
               util::random_id("visual-intent-unit")) {
    std::filesystem::create_directory(m_path);
  }
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(m_path, ignored);
  }

  const std::filesystem::path& path() const {
    return m_path;
  }

  /// Writes a file in place, making its folders, and returns its path.
  std::filesystem::path write(const std::string& name, std::string_view bytes) const {
    auto file = m_path / name;
    std::filesystem::create_directories(file.parent_path());
    std::ofstream(file, std::ios::binary) << bytes;
    return file;
  }

private:
  std::filesystem::path m_path;
};

} // namespace vi
