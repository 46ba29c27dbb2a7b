#pragma once

#include "util/json.hpp"

namespace vi::annotation {

/// An image that the person attached, or shot.
struct ReferenceImage {
  std::string sha256;
  std::optional<std::string> name;
  std::string media_type;
  std::int64_t byte_length = 0;
  /// The hash of the JPEG that an agent gets of it.
  std::string picture;
};

/// Also the store's format.
inline void describe(json::Object& object, ReferenceImage& image) {
  object.field("sha256", image.sha256);
  object.field("name", image.name);
  object.defaulted("mediaType", image.media_type);
  object.defaulted("byteLength", image.byte_length);
  object.defaulted("picture", image.picture);
}

} // namespace vi::annotation
