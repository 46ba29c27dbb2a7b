#include "image/picture.hpp"

#include "image/declared_size.hpp"
#include "image/media_type.hpp"
#include "image/operations.hpp"
#include "util/at_exit.hpp"
#include "util/failure.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <span>
#include <utility>

namespace vi::image {
namespace {

void check_size(std::uint64_t width, std::uint64_t height) {
  if (std::cmp_greater(width * height, k_max_pixels)) {
    throw util::too_large(
        fmt::format("An image is limited to 50 megapixels, and this is {} by {}.", width, height));
  }
}

/// Reads the header alone, and fails if the image has too many pixels.
Image checked_header(std::string_view bytes) {
  const auto declared = declared_size_of(bytes);
  check_size(declared.width, declared.height);
  Image header(vips().image_new_from_buffer(bytes.data(), bytes.size(), "", nullptr));
  require_success(header != nullptr);
  check_size(static_cast<std::uint64_t>(vips().image_get_width(header.get())),
             static_cast<std::uint64_t>(vips().image_get_height(header.get())));
  return header;
}

/// The background for a transparent image: the first of white, dark grey and mid grey that hides
/// next to nothing of what is drawn, or else the one that hides least.
double ground_for(const Image& image) {
  constexpr std::array grounds{255, 32, 128};
  constexpr int least_contrast = 48;
  constexpr unsigned char half_opaque = 128;
  const auto bytes = pixels_of(image).bytes;
  const std::span pixels(reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());
  // The ground matters only where it meets the drawing.
  std::array<std::size_t, grounds.size()> hidden{};
  std::size_t edges = 0;
  for (std::size_t at = 4; at + 3 < pixels.size(); at += 4) {
    const bool is_drawn = pixels[at + 3] >= half_opaque;
    if (is_drawn != (pixels[at - 1] >= half_opaque)) {
      const auto colour = pixels.subspan(is_drawn ? at : at - 4, 3);
      ++edges;
      for (std::size_t ground = 0; ground < grounds.size(); ++ground) {
        hidden.at(ground) +=
            std::ranges::all_of(
                colour,
                [&](int part) { return std::abs(part - grounds.at(ground)) < least_contrast; })
                ? 1
                : 0;
      }
    }
  }
  const auto* best = std::ranges::min_element(
      hidden, {}, [&](std::size_t count) { return std::max(count, edges / 50); });
  return grounds.at(static_cast<std::size_t>(best - hidden.begin()));
}

Image on_ground(Image image) {
  if (vips().image_hasalpha(image.get()) == FALSE) {
    return image;
  }
  // A thumbnail can be read only once.
  image.reset(vips().image_copy_memory(image.get()));
  require_success(image != nullptr);
  const double ground = ground_for(image);
  auto* background = vips().array_double_new(&ground, 1);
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
  return as_jpeg(on_ground(result_of([&](VipsImage** result) {
    return vips().colourspace(scaled.get(), result, VIPS_INTERPRETATION_sRGB, nullptr);
  })));
}

} // namespace vi::image
