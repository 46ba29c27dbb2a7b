#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace vi::image {

/// What the QR code in a PNG says, if one can be read.
std::optional<std::string> read_qr_code(std::string_view png);

} // namespace vi::image
