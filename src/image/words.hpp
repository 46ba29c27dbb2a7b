#pragma once

#include <optional>
#include <string>

namespace vi::image {

/// The words that Tesseract reads in an image. Nothing if it is not installed, or fails.
std::optional<std::string> read_words(std::string_view bytes);

} // namespace vi::image
