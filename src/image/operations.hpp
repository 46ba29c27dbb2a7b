#pragma once

// What every use of libvips needs.

#include "image/vips.hpp"
#include "util/bitmap.hpp"

namespace vi::image {

/// Fails, calling the image damaged, unless `succeeded`. libvips decodes lazily, so any step may be
/// the one that meets a file's damage.
void require_success(bool succeeded);

/// Runs an operation that gives its result through its argument.
template <class Operation>
Image result_of(const Operation& operation) {
  VipsImage* result = nullptr;
  const int status = operation(&result);
  Image image(result);
  require_success(status == 0);
  return image;
}

/// The pixels of an image of one byte for each band.
util::Bitmap pixels_of(const Image& image);

std::string as_jpeg(const Image& image);

} // namespace vi::image
