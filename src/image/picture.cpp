#include "image/picture.hpp"

#include "image/declared_size.hpp"
#include "image/media_type.hpp"
#include "image/operations.hpp"
#include "util/at_exit.hpp"
#include "util/failure.hpp"

#include <fmt/core.h>

#include <utility>

namespace vi::image {
namespace {

void check_size(std::uint64_t width, std::uint64_t height) {
  if (std::cmp_greater(width * height, k_max_pixels)) {
    throw util::too_large(
        fmt::format("An image is limited to 50 megapixels, and this is {} by {}.", width, height));
  }
}

/// Reads the header alone.
Image checked_header(std::string_view bytes) {
  const auto declared = declared_size_of(bytes);
  check_size(declared.width, declared.height);
  Image header(vips().image_new_from_buffer(bytes.data(), bytes.size(), "", nullptr));
  require_success(header != nullptr);
  check_size(static_cast<std::uint64_t>(vips().image_get_width(header.get())),
             static_cast<std::uint64_t>(vips().image_get_height(header.get())));
  return header;
}

Image on_white(Image image) {
  if (vips().image_hasalpha(image.get()) == FALSE) {
    return image;
  }
  constexpr double white = 255;
  auto* background = vips().array_double_new(&white, 1);
  const util::AtExit release([&] { vips().area_unref(&background->area); });
  return result_of([&](VipsImage** result) {
    return vips().flatten(image.get(), result, "background", background, nullptr);
  });
}

} // namespace

std::string picture_of(std::string_view bytes, int edge) {
  if (!media_type_of(bytes)) {
    throw util::invalid("By its content, this is not a PNG, JPEG, WebP, GIF or AVIF image.");
  }
  // Converting an image that has no profile would shift colours that are sRGB already.
  const bool has_profile =
      vips().image_get_typeof(checked_header(bytes).get(), VIPS_META_ICC_NAME) != 0;
  const auto scaled = result_of([&](VipsImage** result) {
    return vips().thumbnail_buffer(const_cast<char*>(bytes.data()), bytes.size(), result, edge,
                                   "height", edge, "size", VIPS_SIZE_DOWN, "export_profile",
                                   has_profile ? "srgb" : nullptr, "option_string",
                                   "fail_on=truncated", nullptr);
  });
  return as_jpeg(on_white(result_of([&](VipsImage** result) {
    return vips().colourspace(scaled.get(), result, VIPS_INTERPRETATION_sRGB, nullptr);
  })));
}

} // namespace vi::image
