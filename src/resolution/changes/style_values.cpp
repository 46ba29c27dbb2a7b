#include "resolution/changes/style_values.hpp"

#include "util/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <numbers>
#include <numeric>
#include <span>

namespace vi::resolution {
namespace {

constexpr double k_value_rounding_pixels = 0.02;
constexpr double k_channel_max = 255;

/// Red, green, blue and alpha, from 0 to 1.
using Colour = std::array<double, 4>;

using Matrix = std::array<std::array<double, 3>, 3>;

// The matrices are CSS Color 4's, multiplied out to give linear sRGB.
constexpr Matrix k_from_cones{{{4.0767416621, -3.3077115913, 0.2309699292},
                               {-1.2684380046, 2.6097574011, -0.3413193965},
                               {-0.0041960863, -0.7034186147, 1.7076147010}}};
constexpr Matrix k_from_xyz_d50{{{3.1341360, -1.6173863, -0.4906619},
                                 {-0.9787955, 1.9162546, 0.0334427},
                                 {0.0719554, -0.2289768, 1.4053861}}};
constexpr Matrix k_from_p3{
    {{1.2249402, -0.2249402, 0}, {-0.0420570, 1.0420570, 0}, {-0.0196376, -0.0786360, 1.0982736}}};

Colour to_srgb(const Matrix& matrix, Colour colour) {
  const auto given = colour;
  for (std::size_t at = 0; at < matrix.size(); ++at) {
    const double linear =
        std::inner_product(matrix.at(at).begin(), matrix.at(at).end(), given.begin(), 0.0);
    colour.at(at) =
        linear <= 0.0031308 ? 12.92 * linear : 1.055 * std::pow(linear, 1 / 2.4) - 0.055;
  }
  return colour;
}

Colour from_oklab(const Colour& lab) {
  const auto [lightness, a, b, alpha] = lab;
  return to_srgb(k_from_cones,
                 {std::pow(lightness + 0.3963377774 * a + 0.2158037573 * b, 3),
                  std::pow(lightness - 0.1055613458 * a - 0.0638541728 * b, 3),
                  std::pow(lightness - 0.0894841775 * a - 1.2914855480 * b, 3), alpha});
}

Colour from_lab(const Colour& lab) {
  const auto [lightness, a, b, alpha] = lab;
  const auto linear = [](double value) {
    return value > 6.0 / 29 ? std::pow(value, 3) : (116 * value - 16) * 27 / 24389;
  };
  const double y = (lightness + 16) / 116;
  return to_srgb(k_from_xyz_d50, {0.9642957 * linear(y + a / 500), linear(y),
                                  0.8251046 * linear(y - b / 200), alpha});
}

Colour from_p3(Colour colour) {
  for (double& channel : std::span(colour).first(3)) {
    channel = channel <= 0.04045 ? channel / 12.92 : std::pow((channel + 0.055) / 1.055, 2.4);
  }
  return to_srgb(k_from_p3, colour);
}

/// Parses a CSS colour function. Nothing for a function that is no colour, or one of a space that
/// is rarely written.
std::optional<Colour> colour_of(std::string_view function, std::string_view arguments) {
  const auto space = function == "color" ? arguments.substr(0, arguments.find(' ') + 1) : "";
  const auto numbers = replace_all(replace_all(arguments.substr(space.size()), ",", ""), "/ ", "");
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
  if (function.ends_with("lch")) {
    const double hue = third * std::numbers::pi / 180;
    colour = {first, second * std::cos(hue), second * std::sin(hue), alpha};
  }
  if (function.ends_with("lab") || function.ends_with("lch")) {
    return function.starts_with("ok") ? from_oklab(colour) : from_lab(colour);
  }
  if (space == "display-p3 ") {
    return from_p3(colour);
  }
  return space == "srgb " ? std::optional(colour) : std::nullopt;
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

std::optional<double> number_before(std::string_view text, std::string_view unit) {
  const std::string copy(util::trim(text));
  char* end = nullptr;
  const double number = std::strtod(copy.c_str(), &end);
  const bool whole = end != copy.c_str() && end == unit && std::isfinite(number);
  return whole ? std::optional(number) : std::nullopt;
}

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
    return from && to ? std::abs(*from * ratio - *to) < k_value_rounding_pixels : one == other;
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
