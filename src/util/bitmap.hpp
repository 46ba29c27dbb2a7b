#pragma once

#include <string>

namespace vi::util {

/// Rows of pixels from the top. Each pixel has `bands` bytes, of which the first three are its
/// colour.
struct Bitmap {
  int width = 0;
  int height = 0;
  int bands = 3;
  std::string bytes;
};

} // namespace vi::util
