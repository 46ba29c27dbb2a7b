#include "image/barcode.hpp"

#include "image/operations.hpp"

// ZXing 1.4 gives wide text without this macro.
#define ZX_USE_UTF8
#include <ZXing/ReadBarcode.h>

namespace vi::image {
namespace {

// ZXing 2.2 renamed the options.
#if __has_include(<ZXing/ReaderOptions.h>)
using Options = ZXing::ReaderOptions;
#else
using Options = ZXing::DecodeHints;
#endif

std::optional<std::string> read_grey(const Image& grey) {
  const auto [width, height, bands, bytes] = pixels_of(grey);
  // An alpha channel, if there is one, is stepped over.
  const ZXing::ImageView view(reinterpret_cast<const std::uint8_t*>(bytes.data()), width, height,
                              ZXing::ImageFormat::Lum, width * bands, bands);
  Options options;
  options.setFormats(ZXing::BarcodeFormat::QRCode);
  const auto code = ZXing::ReadBarcode(view, options);
  return code.isValid() ? std::optional(code.text()) : std::nullopt;
}

} // namespace

std::optional<std::string> read_qr_code(std::string_view png) {
  const Image image(vips().image_new_from_buffer(png.data(), png.size(), "", nullptr));
  require_success(image != nullptr);
  const auto grey = result_of([&](VipsImage** result) {
    return vips().colourspace(image.get(), result, VIPS_INTERPRETATION_B_W, nullptr);
  });
  if (auto text = read_grey(grey)) {
    return text;
  }
  // Phones read a light code on a dark ground, and ZXing does only from release 2.0.
  return read_grey(
      result_of([&](VipsImage** result) { return vips().invert(grey.get(), result, nullptr); }));
}

} // namespace vi::image
