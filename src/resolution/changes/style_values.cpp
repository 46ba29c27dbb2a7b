#include "resolution/changes/style_values.hpp"

#include "util/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <numbers>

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

/// Red, green, blue and alpha, from 0 to 1.
using Colour = std::array<double, 4>;

/// The matrices are CSS Color 4's.
Colour from_oklab(const Colour& lab) {
  const auto [lightness, a, b, alpha] = lab;
  const double l = std::pow(lightness + 0.3963377774 * a + 0.2158037573 * b, 3);
  const double m = std::pow(lightness - 0.1055613458 * a - 0.0638541728 * b, 3);
  const double s = std::pow(lightness - 0.0894841775 * a - 1.2914855480 * b, 3);
  const auto encoded = [](double linear) {
    return linear <= 0.0031308 ? 12.92 * linear : 1.055 * std::pow(linear, 1 / 2.4) - 0.055;
  };
  return {encoded(4.0767416621 * l - 3.3077115913 * m + 0.2309699292 * s),
          encoded(-1.2684380046 * l + 2.6097574011 * m - 0.3413193965 * s),
          encoded(-0.0041960863 * l - 0.7034186147 * m + 1.7076147010 * s), alpha};
}

/// Parses a CSS colour function. Nothing for a function that is no colour, or one of a space that
/// is rarely written.
std::optional<Colour> colour_of(std::string_view function, std::string_view arguments) {
  const bool is_srgb = function == "color" && arguments.starts_with("srgb ");
  const auto numbers =
      replace_all(replace_all(arguments.substr(is_srgb ? 5 : 0), ",", ""), "/ ", "");
  const auto parts = util::split(numbers, ' ');
  Colour colour{0, 0, 0, 1};
  if (parts.size() < 3 || parts.size() > colour.size()) {
    return std::nullopt;
  }
  for (std::size_t at = 0; at < parts.size(); ++at) {
    const auto number = number_before(parts[at], "");
    if (!number) {
      return std::nullopt;
    }
    colour.at(at) = *number;
  }
  const auto [first, second, third, alpha] = colour;
  if (function == "rgb" || function == "rgba") {
    return Colour{first / k_channel_max, second / k_channel_max, third / k_channel_max, alpha};
  }
  if (function == "oklch") {
    const double hue = third * std::numbers::pi / 180;
    return from_oklab({first, second * std::cos(hue), second * std::sin(hue), alpha});
  }
  if (function == "oklab") {
    return from_oklab(colour);
  }
  return is_srgb ? std::optional(colour) : std::nullopt;
}

std::string hex_of(const Colour& colour) {
  std::string hex = "#";
  for (const double channel : colour) {
    hex += fmt::format("{:02x}", std::lround(std::clamp(channel, 0.0, 1.0) * k_channel_max) & 0xFF);
  }
  if (hex.ends_with("00")) {
    return "transparent";
  }
  return hex.ends_with("ff") ? hex.substr(0, hex.size() - 2) : hex;
}

std::string with_hex_colours(std::string_view value) {
  std::string text;
  for (auto open = value.find('('); open != std::string_view::npos; open = value.find('(')) {
    const auto name = value.substr(0, open).find_last_of(' ') + 1;
    const auto close = value.find(')', open);
    const auto colour =
        close == std::string_view::npos
            ? std::nullopt
            : colour_of(value.substr(name, open - name), value.substr(open + 1, close - open - 1));
    text += value.substr(0, colour ? name : open + 1);
    text += colour ? hex_of(*colour) : "";
    value.remove_prefix((colour ? close : open) + 1);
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

bool is_renumbered(std::string_view earlier, std::string_view later) {
  const auto without_digits = [](std::string_view value) {
    std::string rest(value);
    std::erase_if(rest, [](char byte) { return byte >= '0' && byte <= '9'; });
    return rest;
  };
  return earlier.starts_with("url(\"#") && earlier.find(')') + 1 == earlier.size() &&
         without_digits(earlier) == without_digits(later);
}

} // namespace vi::resolution
