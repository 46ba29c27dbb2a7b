#include "util/utf16.hpp"

#include <array>

namespace vi::util {
namespace {

constexpr char32_t k_high_surrogates = 0xD800;
constexpr char32_t k_low_surrogates = 0xDC00;
constexpr char32_t k_surrogate_bits = 0x3FF;

char32_t take_unit(std::string_view& bytes, std::endian order) {
  const char32_t first = static_cast<unsigned char>(bytes[0]);
  const char32_t second = static_cast<unsigned char>(bytes[1]);
  bytes.remove_prefix(2);
  return order == std::endian::big ? first << 8 | second : second << 8 | first;
}

bool is_among(char32_t surrogates, char32_t unit) {
  return (unit & ~k_surrogate_bits) == surrogates;
}

void append_utf8(std::string& text, char32_t point) {
  constexpr std::array<char32_t, 4> k_leads{0x00, 0xC0, 0xE0, 0xF0};
  int following = int{point >= 0x80} + int{point >= 0x800} + int{point >= 0x10000};
  text += static_cast<char>(k_leads.at(following) | point >> 6 * following);
  while (following-- > 0) {
    text += static_cast<char>(0x80 | (point >> 6 * following & 0x3F));
  }
}

} // namespace

std::optional<std::string> utf16_to_utf8(std::string_view bytes, std::endian order) {
  if (bytes.size() % 2 != 0) {
    return std::nullopt;
  }
  std::string text;
  while (!bytes.empty()) {
    char32_t point = take_unit(bytes, order);
    if (is_among(k_high_surrogates, point)) {
      const char32_t low = bytes.empty() ? 0 : take_unit(bytes, order);
      if (!is_among(k_low_surrogates, low)) {
        return std::nullopt;
      }
      point = 0x10000 + ((point & k_surrogate_bits) << 10) + (low & k_surrogate_bits);
    } else if (is_among(k_low_surrogates, point)) {
      return std::nullopt;
    }
    append_utf8(text, point);
  }
  return text;
}

} // namespace vi::util
