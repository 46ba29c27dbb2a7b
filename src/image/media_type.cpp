#include "image/media_type.hpp"

#include <algorithm>

namespace vi::image {
namespace {

bool has_at(std::string_view bytes, std::size_t offset, std::string_view word) {
  return bytes.substr(std::min(offset, bytes.size())).starts_with(word);
}

/// An ISO media file opens with a box of four-letter brands, any of which may name AVIF.
bool is_avif(std::string_view bytes) {
  if (!has_at(bytes, 4, "ftyp")) {
    return false;
  }
  const std::size_t box_size = static_cast<unsigned char>(bytes[3]);
  for (std::size_t offset = 8; offset < box_size; offset += 4) {
    if (has_at(bytes, offset, "avif") || has_at(bytes, offset, "avis")) {
      return true;
    }
  }
  return false;
}

} // namespace

std::optional<std::string_view> media_type_of(std::string_view bytes) {
  if (bytes.starts_with("\x89PNG\r\n\x1a\n")) {
    return "image/png";
  }
  if (bytes.starts_with("\xff\xd8\xff")) {
    return "image/jpeg";
  }
  if (bytes.starts_with("RIFF") && has_at(bytes, 8, "WEBP")) {
    return "image/webp";
  }
  if (bytes.starts_with("GIF87a") || bytes.starts_with("GIF89a")) {
    return "image/gif";
  }
  if (is_avif(bytes)) {
    return "image/avif";
  }
  return std::nullopt;
}

} // namespace vi::image
