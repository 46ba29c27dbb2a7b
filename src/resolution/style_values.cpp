#include "resolution/style_values.hpp"

#include "util/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>

namespace vi::resolution {
namespace {

constexpr double k_rounding_pixels = 0.02;
constexpr double k_channel_max = 255;

std::optional<double> number_before(std::string_view text, std::string_view unit) {
  const std::string copy(util::trim(text));
  char* end = nullptr;
  const double number = std::strtod(copy.c_str(), &end);
  const bool whole = end != copy.c_str() && end == unit && std::isfinite(number);
  return whole ? std::optional(number) : std::nullopt;
}

/// From what stands between the brackets of `rgb()` or `rgba()`.
std::optional<std::string> hex_of(std::string_view channels) {
  std::string hex = "#";
  const auto parts = util::split(channels, ',');
  for (std::size_t at = 0; at < parts.size(); ++at) {
    const auto number = number_before(parts[at], "");
    if (!number) {
      return std::nullopt;
    }
    const double channel = at == 3 ? *number * k_channel_max : *number;
    hex += fmt::format("{:02x}", std::lround(std::clamp(channel, 0.0, k_channel_max)));
  }
  return hex == "#00000000" ? "transparent" : hex;
}

std::string with_hex_colours(std::string_view value) {
  std::string text;
  for (auto at = value.find("rgb"); at != std::string_view::npos; at = value.find("rgb")) {
    const auto open = at + (value.substr(at).starts_with("rgba") ? 4 : 3);
    const auto close = value.find(')', open);
    const auto hex = close != std::string_view::npos && value[open] == '('
                         ? hex_of(value.substr(open + 1, close - open - 1))
                         : std::nullopt;
    text += value.substr(0, hex ? at : open);
    text += hex.value_or("");
    value.remove_prefix(hex ? close + 1 : open);
  }
  return text += value;
}

} // namespace

std::string readable_value(std::string_view value) {
  const auto coloured = with_hex_colours(value);
  std::vector<std::string> words;
  for (const auto word : util::split(coloured, ' ')) {
    const auto pixels = number_before(word, "px");
    words.push_back(pixels ? fmt::format("{}px", std::round(*pixels * 100) / 100)
                           : std::string(word));
  }
  return value.empty() ? "none" : util::join(words, " ");
}

std::optional<double> ratio_of(std::string_view earlier, std::string_view later) {
  const auto from = number_before(earlier, "px");
  const auto to = number_before(later, "px");
  return from && to && *from != 0 ? std::optional(*to / *from) : std::nullopt;
}

bool is_scaled(std::string_view earlier, std::string_view later, double ratio) {
  const auto same_but_scaled = [ratio](std::string_view one, std::string_view other) {
    const auto from = number_before(one, "px");
    const auto to = number_before(other, "px");
    return from && to ? std::abs(*from * ratio - *to) < k_rounding_pixels : one == other;
  };
  return std::ranges::equal(util::split(earlier, ' '), util::split(later, ' '), same_but_scaled);
}

std::string replace_all(std::string_view text, std::string_view from, std::string_view to) {
  std::string result;
  for (auto at = text.find(from); !from.empty() && at != std::string_view::npos;
       at = text.find(from)) {
    result += text.substr(0, at);
    result += to;
    text.remove_prefix(at + from.size());
  }
  return result += text;
}

} // namespace vi::resolution
