#include "image/bitmap.hpp"

#include "image/operations.hpp"

namespace vi::image {

util::Bitmap read_bitmap(std::string_view png) {
  const Image image(vips().image_new_from_buffer(png.data(), png.size(), "", nullptr));
  require_success(image != nullptr);
  return pixels_of(result_of([&](VipsImage** result) {
    return vips().colourspace(image.get(), result, VIPS_INTERPRETATION_sRGB, nullptr);
  }));
}

} // namespace vi::image
