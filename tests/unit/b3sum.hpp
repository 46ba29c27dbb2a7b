#pragma once

#include <array>
#include <cstdio>
#include <filesystem>
#include <stdexcept>
#include <string>

namespace vi {

/// The first hash that a shell command ending in `b3sum` prints when run in `folder`.
inline std::string run_b3sum(const std::filesystem::path& folder, const std::string& command) {
  auto* output = ::popen(("cd '" + folder.string() + "' && " + command).c_str(), "r");
  std::array<char, 4096> printed{};
  const auto count = std::fread(printed.data(), 1, printed.size(), output);
  if (::pclose(output) != 0 || count < 64) {
    throw std::runtime_error("These tests need the b3sum program.");
  }
  return {printed.data(), 64};
}

} // namespace vi
