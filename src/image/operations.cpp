#include "image/operations.hpp"

#include "util/at_exit.hpp"
#include "util/failure.hpp"

namespace vi::image {
namespace {

constexpr int k_jpeg_quality = 85;

} // namespace

void require_success(bool succeeded) {
  if (!succeeded) {
    vips().error_clear();
    throw util::invalid(
        "This image is damaged, or in a variant of its format that cannot be read.");
  }
}

util::Bitmap pixels_of(const Image& image) {
  std::size_t size = 0;
  void* bytes = vips().image_write_to_memory(image.get(), &size);
  const util::AtExit release([&] { vips().free(bytes); });
  require_success(bytes != nullptr);
  const int width = vips().image_get_width(image.get());
  const int height = vips().image_get_height(image.get());
  const auto count = static_cast<std::size_t>(width) * static_cast<std::size_t>(height);
  return {width, height, static_cast<int>(size / count), {static_cast<const char*>(bytes), size}};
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

} // namespace vi::image
