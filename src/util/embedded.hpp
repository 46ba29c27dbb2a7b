#pragma once

#include <string_view>

namespace vi::util {

/// A file that cmake/Embed.cmake put into the executable.
struct EmbeddedFile {
  std::string_view name;
  std::string_view bytes;
};

} // namespace vi::util
