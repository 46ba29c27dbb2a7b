#pragma once

#include "util/bitmap.hpp"

namespace vi::image {

/// The pixels of a screenshot.
util::Bitmap read_bitmap(std::string_view png);

} // namespace vi::image
