#pragma once

#include <cstdint>
#include <string_view>

namespace vi::image {

struct DeclaredSize {
  std::uint64_t width = 0;
  std::uint64_t height = 0;
};

/// What a decoder would have to hold for a WebP or AVIF image, and zero for any other. libvips
/// allocates a WebP's whole canvas to read its header, and omits an AVIF's alpha image.
DeclaredSize declared_size_of(std::string_view bytes);

} // namespace vi::image
