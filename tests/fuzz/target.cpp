#include "target.hpp"

#include <algorithm>
#include <bit>
#include <random>

namespace vi::fuzz {
namespace {

std::map<std::string, Run>& registry() {
  static std::map<std::string, Run> all;
  return all;
}

/// The length of the well-formed character that `text` starts with, or 0. Not the product's own
/// decoder, which it has to judge.
std::size_t character_length(std::string_view text) {
  constexpr std::array<char32_t, 5> least_of_length{0, 0, 0x80, 0x800, 0x10000};
  const auto first = static_cast<unsigned char>(text.front());
  const auto length = static_cast<std::size_t>(std::countl_one(first));
  if (length == 0) {
    return 1;
  }
  if (length == 1 || length > 4 || length > text.size()) {
    return 0;
  }
  char32_t point = first & (0x7fU >> length);
  for (const unsigned char byte : text.substr(1, length - 1)) {
    if (std::countl_one(byte) != 1) {
      return 0;
    }
    point = (point << 6U) | (byte & 0x3fU);
  }
  const bool is_surrogate = point >= 0xd800 && point <= 0xdfff;
  return point >= least_of_length.at(length) && point <= 0x10ffff && !is_surrogate ? length : 0;
}

} // namespace

const std::map<std::string, Run>& targets() {
  return registry();
}

Target::Target(const char* name, Run run) {
  registry().emplace(name, run);
}

void require(bool holds, const char* rule) {
  if (!holds) {
    throw std::logic_error(std::string("It does not hold that ") + rule + ".");
  }
}

std::string_view take_field(std::string_view& rest, char separator) {
  const auto field = rest.substr(0, rest.find(separator));
  rest.remove_prefix(std::min(field.size() + 1, rest.size()));
  return field;
}

std::vector<std::string_view> pieces_of(std::string_view input) {
  std::minstd_rand random(std::hash<std::string_view>()(input));
  const auto longest = input.size() / 16 + 2;
  std::vector<std::string_view> pieces;
  while (!input.empty()) {
    pieces.push_back(input.substr(0, 1 + random() % longest));
    input.remove_prefix(pieces.back().size());
  }
  return pieces;
}

bool is_subsequence(std::string_view part, std::string_view whole) {
  std::size_t found = 0;
  for (const char byte : whole) {
    found += found < part.size() && part[found] == byte ? 1 : 0;
  }
  return found == part.size();
}

bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

bool is_utf8(std::string_view text) {
  while (!text.empty()) {
    const auto length = character_length(text);
    if (length == 0) {
      return false;
    }
    text.remove_prefix(length);
  }
  return true;
}

bool is_visible_ascii(std::string_view text) {
  return std::ranges::all_of(text, [](char byte) { return byte > ' ' && byte <= '~'; });
}

} // namespace vi::fuzz
