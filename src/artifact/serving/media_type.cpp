#include "artifact/serving/media_type.hpp"

#include "util/text.hpp"

#include "document/format.hpp"
#include <array>

namespace vi::artifact {
namespace {

struct MediaType {
  std::string_view name;
  std::string_view extensions;
};

constexpr std::array k_media_types{
    MediaType{"text/html", "html htm shtml"},
    MediaType{"application/xhtml+xml", "xhtml xht"},
    MediaType{"text/css", "css"},
    MediaType{"text/javascript", "js mjs cjs"},
    MediaType{"application/json", "json map"},
    MediaType{"application/manifest+json", "webmanifest"},
    MediaType{"application/wasm", "wasm"},
    MediaType{"text/xml", "xml xsl"},
    MediaType{"text/plain", "txt md csv log"},
    MediaType{"text/vtt", "vtt"},
    MediaType{"application/pdf", "pdf"},
    MediaType{"image/svg+xml", "svg"},
    MediaType{"image/png", "png"},
    MediaType{"image/apng", "apng"},
    MediaType{"image/jpeg", "jpg jpeg jfif"},
    MediaType{"image/gif", "gif"},
    MediaType{"image/webp", "webp"},
    MediaType{"image/avif", "avif"},
    MediaType{"image/jxl", "jxl"},
    MediaType{"image/bmp", "bmp"},
    MediaType{"image/x-icon", "ico cur"},
    MediaType{"font/woff", "woff"},
    MediaType{"font/woff2", "woff2"},
    MediaType{"font/ttf", "ttf"},
    MediaType{"font/otf", "otf"},
    MediaType{"video/mp4", "mp4 m4v"},
    MediaType{"video/webm", "webm"},
    MediaType{"video/ogg", "ogv"},
    MediaType{"video/quicktime", "mov"},
    MediaType{"audio/mpeg", "mp3"},
    MediaType{"audio/mp4", "m4a"},
    MediaType{"audio/aac", "aac"},
    MediaType{"audio/ogg", "ogg oga opus"},
    MediaType{"audio/wav", "wav"},
    MediaType{"audio/flac", "flac"},
};

} // namespace

std::string_view media_type_of(const fs::path& file) {
  const auto wanted = util::to_lower(file.extension().string());
  for (const auto& type : k_media_types) {
    for (const auto extension : util::split(type.extensions, ' ')) {
      if (wanted == std::string(".").append(extension)) {
        return type.name;
      }
    }
  }
  return "application/octet-stream";
}

bool is_html_file(const fs::path& file) {
  return media_type_of(file) == "text/html";
}

bool is_page_file(const fs::path& file) {
  return is_html_file(file) || document::format_of(file) == document::Format::markdown;
}

} // namespace vi::artifact
