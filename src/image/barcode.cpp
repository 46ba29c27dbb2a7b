#include "image/barcode.hpp"

namespace vi::image {

std::optional<std::string> read_qr_code(std::string_view /*png*/) {
  return std::nullopt;
}

} // namespace vi::image
