#pragma once

#include <filesystem>
#include <string>

namespace vi::util {

/// A folder that only this user can read, which is removed with all that it holds.
struct TemporaryFolder {
  /// `purpose` names what it is for, in a failure's message.
  explicit TemporaryFolder(const std::string& purpose);
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  std::filesystem::path path;
};

} // namespace vi::util
