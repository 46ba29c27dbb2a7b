#include "image/bitmap.hpp"

#include "image/operations.hpp"

namespace vi::image {

util::Bitmap read_bitmap(std::string_view png) {
  const Image image(vips().image_new_from_buffer(png.data(), png.size(), "", nullptr));
  require_success(image != nullptr);
  const auto coloured = result_of([&](VipsImage** result) {
    return vips().colourspace(image.get(), result, VIPS_INTERPRETATION_sRGB, nullptr);
  });
  std::size_t size = 0;
  const std::unique_ptr<void, void (*)(void*)> pixels(
      vips().image_write_to_memory(coloured.get(), &size), vips().free);
  require_success(pixels != nullptr);
  return {.width = vips().image_get_width(coloured.get()),
          .height = vips().image_get_height(coloured.get()),
          .bands = vips().image_hasalpha(coloured.get()) != 0 ? 4 : 3,
          .bytes = std::string(static_cast<const char*>(pixels.get()), size)};
}

} // namespace vi::image
