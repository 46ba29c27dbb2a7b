#include "image/picture.hpp"

#include "image/media_type.hpp"
#include "image/vips.hpp"
#include "util/at_exit.hpp"
#include "util/failure.hpp"

#include <fmt/core.h>

namespace vi::image {
namespace {

constexpr int k_jpeg_quality = 85;

/// libvips decodes lazily, so any step may be the one that meets the damage.
void require_success(bool succeeded) {
  if (!succeeded) {
    vips().error_clear();
    throw util::invalid(
        "This image is damaged, or in a variant of its format that cannot be read.");
  }
}

/// Runs an operation that gives its result through its argument.
template <class Operation>
Image result_of(const Operation& operation) {
  VipsImage* result = nullptr;
  const int status = operation(&result);
  Image image(result);
  require_success(status == 0);
  return image;
}

/// Reads the header alone.
Image checked_header(std::string_view bytes) {
  Image header(vips().image_new_from_buffer(bytes.data(), bytes.size(), "", nullptr));
  require_success(header != nullptr);
  const std::int64_t width = vips().image_get_width(header.get());
  const std::int64_t height = vips().image_get_height(header.get());
  if (width * height > k_max_pixels) {
    throw util::too_large(
        fmt::format("An image is limited to 50 megapixels, and this is {} by {}.", width, height));
  }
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

std::string as_jpeg(const Image& image) {
  void* bytes = nullptr;
  std::size_t size = 0;
  const util::AtExit release([&] { vips().free(bytes); });
  // Subsampling would smear coloured text.
  require_success(vips().jpegsave_buffer(image.get(), &bytes, &size, "Q", k_jpeg_quality, "strip",
                                         TRUE, "subsample_mode", VIPS_FOREIGN_SUBSAMPLE_OFF,
                                         nullptr) == 0);
  return {static_cast<const char*>(bytes), size};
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
