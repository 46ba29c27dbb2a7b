#include "util/system/temporary_folder.hpp"

#include "util/failure.hpp"
#include "util/system/descriptor.hpp"

#include <unistd.h>

#include <cstdlib>

namespace vi::util {

TemporaryFolder::TemporaryFolder(const std::string& purpose) {
  std::error_code error;
  const auto parent = std::filesystem::temp_directory_path(error);
  if (error) {
    throw unavailable("There is no temporary folder for " + purpose + ". Check TMPDIR.");
  }
  auto name = (parent / "visual-intent-XXXXXX").string();
  if (::mkdtemp(name.data()) == nullptr) {
    throw system_failure("Cannot make a folder for " + purpose + " in " + parent.string());
  }
  path = name;
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path, ignored);
}

} // namespace vi::util
