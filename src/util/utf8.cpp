#include "util/utf8.hpp"

#include <bit>

namespace vi::util {

Utf8Character first_utf8_character(std::string_view bytes) {
  const auto lead = static_cast<unsigned char>(bytes.front());
  if (lead < 0x80) {
    return {lead, 1, true};
  }
  if (lead < 0xc2 || lead > 0xf4) {
    return {};
  }
  const auto length = static_cast<std::size_t>(std::countl_one(lead));
  // The second byte's range rules out overlong forms, surrogates and what lies beyond Unicode.
  unsigned lowest = lead == 0xe0 ? 0xa0 : 0x80;
  unsigned highest = lead == 0xed ? 0x9f : 0xbf;
  lowest = lead == 0xf0 ? 0x90 : lowest;
  highest = lead == 0xf4 ? 0x8f : highest;
  char32_t code_point = lead & (0x7fU >> length);
  for (std::size_t index = 1; index < length; ++index) {
    const unsigned byte = index < bytes.size() ? static_cast<unsigned char>(bytes[index]) : 0;
    if (byte < lowest || byte > highest) {
      return {.length = index};
    }
    code_point = (code_point << 6U) | (byte & 0x3fU);
    lowest = 0x80;
    highest = 0xbf;
  }
  return {code_point, length, true};
}

bool is_unprintable(char32_t code_point) {
  const auto is_within = [&](char32_t first, char32_t last) {
    return code_point >= first && code_point <= last;
  };
  const bool is_control = code_point < 0x20 || is_within(0x7f, 0x9f);
  const bool is_separator_or_override = is_within(0x2028, 0x202e);
  const bool is_isolate = is_within(0x2066, 0x2069);
  return is_control || is_separator_or_override || is_isolate;
}

} // namespace vi::util
