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
