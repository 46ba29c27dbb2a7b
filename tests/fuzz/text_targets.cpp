#include "image/declared_size.hpp"
#include "image/media_type.hpp"
#include "target.hpp"
#include "util/crypto.hpp"
#include "util/rfc3339.hpp"
#include "util/text.hpp"
#include "util/utf16.hpp"

#include <algorithm>
#include <chrono>

namespace vi::fuzz {
namespace {

using namespace util;

void check_shown(std::string_view bytes) {
  const auto line = one_line(bytes);
  const auto is_control = [](unsigned char byte) {
    return byte < ' ' || byte == 0x7f;
  };
  require(std::ranges::none_of(line, is_control) && !contains(line, "\xc2\x9b") &&
              !contains(line, "\xe2\x80\xae"),
          "one line has nothing that a terminal obeys");
  for (const std::size_t limit : {8, 9, 30}) {
    for (const auto& cut : {shorten(bytes, limit), shorten_start(bytes, limit)}) {
      require(cut.size() <= limit, "shortened text is within its limit");
      require(!is_utf8(bytes) || is_utf8(cut), "shortening cuts no character");
    }
    const auto quoted = quote(bytes, limit);
    require(!is_utf8(bytes) || is_utf8(quoted), "quoting cuts no character");
    require(line.size() <= limit || quoted.ends_with("…\""), "a quote says that it was cut");
  }
}

void text(std::string_view bytes) {
  check_shown(bytes);
  require(percent_decode(percent_encode_path(bytes)) == bytes, "percent-encoding loses nothing");
  require(percent_decode(bytes).size() <= bytes.size(), "percent-decoding adds nothing");
  require(from_base64(to_base64(bytes)) == bytes, "Base64 loses nothing");
  const auto decoded = from_base64(bytes);
  require(decoded.empty() || to_base64(decoded).size() == bytes.size(), "Base64 is read whole");
}

void utf16(std::string_view bytes) {
  std::string swapped(bytes);
  for (std::size_t at = 0; at + 1 < swapped.size(); at += 2) {
    std::swap(swapped[at], swapped[at + 1]);
  }
  const auto converted = utf16_to_utf8(bytes, std::endian::little);
  require(!converted || is_utf8(*converted), "UTF-16 gives UTF-8");
  require(converted == utf16_to_utf8(swapped, std::endian::big), "the two byte orders agree");
}

void rfc3339(std::string_view time) {
  if (!is_rfc3339(time)) {
    return;
  }
  const auto number = [&](std::size_t at, std::size_t length) {
    return static_cast<int>(parse_integer(time.substr(at, length)).value());
  };
  require((std::chrono::year(number(0, 4)) / number(5, 2) / number(8, 2)).ok(), "the day exists");
  require(number(11, 2) < 24 && number(14, 2) < 60 && number(17, 2) <= 60, "the time exists");
}

void image_type(std::string_view bytes) {
  const auto type = image::media_type_of(bytes);
  require(!type || type->starts_with("image/"), "a type is an image's");
  require(!type || image::media_type_of(std::string(bytes) + "more") == type,
          "an image is known by its start");
  const auto size = unless_refused([&] { return image::declared_size_of(bytes); });
  require(!size || size->width == 0 || bytes.size() > 8, "a size comes from a header");
}

const std::array k_targets{Target("text", text), Target("utf16", utf16), Target("rfc3339", rfc3339),
                           Target("image-type", image_type)};

} // namespace
} // namespace vi::fuzz
