#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace vi::setup {

struct Options {
  bool global = false;
  std::vector<std::string> harnesses;
  bool status = false;
  bool print_only = false;
  bool no_skill = false;
  bool hooks = true;
  bool remove = false;
  /// A folder for the text of each file that was there but held nothing, so that removing can put
  /// it back. It is made only if there is such a file.
  std::filesystem::path memory;
};

} // namespace vi::setup
