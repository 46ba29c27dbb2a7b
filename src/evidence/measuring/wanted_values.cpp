#include "evidence/measuring/wanted_values.hpp"

#include "markup/characters.hpp"
#include "resolution/changes/style_values.hpp"
#include "util/text.hpp"
#include <algorithm>
#include <cmath>
#include <fmt/core.h>

namespace vi::evidence {
namespace {

using annotation::RequestStatus;
using resolution::NodeIndex;
using resolution::Outline;

constexpr double k_length_tolerance = 0.1;
constexpr double k_number_tolerance = 0.005;
/// Two spellings of one colour may round to neighbouring values.
constexpr int k_channel_tolerance = 1;

bool is_of_text(std::string_view property) {
  return markup::is_one_of(property, {"color", "font-family", "font-size", "font-weight",
                                      "line-height", "letter-spacing"});
}

/// The first element that text stands in directly. web/probe/adjusting/parts.ts agrees.
NodeIndex holder_of_text(const Outline& outline, NodeIndex node) {
  for (auto inner = node; inner < outline[node].end; ++inner) {
    if (outline[inner].rendered && has_own_text(outline, inner)) {
      return inner;
    }
  }
  return node;
}

/// The one spelling of the keywords that mean the same.
std::string plain_value(const std::string& property, std::string value, bool is_right_to_left) {
  if (property == "text-align" && (value == "start" || value == "end")) {
    return (value == "start") == is_right_to_left ? "right" : "left";
  }
  if (property == "font-family") {
    std::erase(value, '"');
    return value.substr(0, value.find(','));
  }
  if (property == "justify-content" || property == "align-items") {
    return value == "normal" ? (property == "align-items" ? "stretch" : "start")
                             : resolution::replace_all(value, "flex-", "");
  }
  return property == "gap" || property == "letter-spacing"
             ? resolution::replace_all(value, "normal", "0px")
             : value;
}

/// A shorthand's value for each of four sides.
std::vector<std::string> sides_of(std::string_view value) {
  const auto parts = util::split(value, ' ');
  std::vector<std::string> sides(parts.begin(), parts.end());
  while (sides.size() < 4) {
    sides.push_back(sides[sides.size() < 3 ? 0 : 1]);
  }
  return sides;
}

/// A radius of half the shorter side or more always looks the same.
std::optional<double> radius_of(const std::string& value, const resolution::Box& box) {
  const double most = std::min(box.width, box.height) / 2;
  const auto percent = resolution::number_before(value, "%");
  const auto radius = percent && std::abs(box.width - box.height) <= k_box_tolerance
                          ? std::optional(*percent * box.width / 100)
                          : resolution::number_before(value, "px");
  return radius ? std::optional(std::min(*radius, most)) : std::nullopt;
}

Measured measure_colour(const std::string& actual, const std::string& wanted) {
  const auto channels_of = [](std::string hex) {
    hex = (hex == "transparent" ? "#00000000" : hex) + "ff";
    std::vector<int> channels;
    for (std::size_t at = 1; hex.starts_with('#') && at < 9 && at + 1 < hex.size(); at += 2) {
      channels.push_back(static_cast<int>(std::strtol(hex.substr(at, 2).c_str(), nullptr, 16)));
    }
    return channels;
  };
  if (actual == "none") {
    return {RequestStatus::unmet, actual, "it has no border"};
  }
  int most = 0;
  const auto want = channels_of(wanted);
  for (const auto side : util::split(actual, ' ')) {
    const auto have = channels_of(std::string(side));
    if (have.size() != 4 || want.size() != 4) {
      return {RequestStatus::unknown, actual, "the two colours cannot be compared"};
    }
    for (std::size_t at = 0; at < 4; ++at) {
      most = std::max(most, std::abs(have[at] - want[at]));
    }
  }
  return most <= k_channel_tolerance
             ? Measured{RequestStatus::met, actual}
             : Measured{RequestStatus::unmet, actual,
                        fmt::format("off by up to {} of 255 in a channel", most)};
}

double tolerance_of_length(const std::string& property) {
  return property == "width" || property == "height" ? k_box_tolerance : k_length_tolerance;
}

Measured measure_sides(const std::string& property, const std::string& actual,
                       const std::string& wanted, const resolution::Box& box) {
  const bool is_bare = property == "opacity" || property == "font-weight";
  const auto number_of = [&](const std::string& value) {
    return property == "border-radius" ? radius_of(value, box)
                                       : resolution::number_before(value, is_bare ? "" : "px");
  };
  const auto have = sides_of(actual);
  const auto want = sides_of(wanted);
  double worst = 0;
  std::size_t worst_side = 0;
  bool is_comparable = true;
  for (std::size_t at = 0; at < 4; ++at) {
    const auto is = number_of(have[at]);
    const auto should = number_of(want[at]);
    if (is && should && std::abs(*is - *should) > std::abs(worst)) {
      worst = *is - *should;
      worst_side = at;
    } else if ((!is || !should) && have[at] != want[at]) {
      is_comparable = false;
    }
  }
  if (std::abs(worst) > (is_bare ? k_number_tolerance : tolerance_of_length(property))) {
    const auto amount = is_bare ? fmt::format("{:g}", std::abs(worst)) : in_pixels(std::abs(worst));
    constexpr std::array sides{" at the top", " on the right", " at the bottom", " on the left"};
    const bool has_sides = markup::is_one_of(property, {"padding", "margin", "border-width"}) &&
                           (actual + wanted).find(' ') != std::string::npos;
    return {RequestStatus::unmet, actual,
            amount + (worst < 0 ? " too little" : " too much") +
                (has_sides ? sides.at(worst_side) : "")};
  }
  if (!is_comparable && actual.find('%') != std::string::npos) {
    return {RequestStatus::unknown, actual, "a percentage cannot be compared with pixels"};
  }
  return {is_comparable ? RequestStatus::met : RequestStatus::unmet, actual};
}

} // namespace

std::string in_pixels(double length) {
  return fmt::format("{:g}px", std::round(length * 100) / 100);
}

std::string value_of(const Outline& outline, NodeIndex node, const std::string& property) {
  if (property == "width" || property == "height") {
    return in_pixels(property == "width" ? outline[node].box.width : outline[node].box.height);
  }
  const auto holder = is_of_text(property) ? holder_of_text(outline, node) : node;
  return plain_value(property, resolution::readable_value(style_of(outline, holder, property)),
                     style_of(outline, node, "direction") == "rtl");
}

Measured measure_value(const Outline& outline, NodeIndex node, const std::string& property,
                       const std::string& wanted) {
  const auto actual = value_of(outline, node, property);
  if (property == "background-color" &&
      style_of(outline, node, "background-image").find("gradient(") != std::string_view::npos) {
    return {RequestStatus::unmet, actual, "a gradient lies over it"};
  }
  if (actual == wanted) {
    return {RequestStatus::met, actual};
  }
  if (property == "font-family") {
    return {util::to_lower(actual) == util::to_lower(wanted) ? RequestStatus::met
                                                             : RequestStatus::unmet,
            actual};
  }
  return property.ends_with("color") ? measure_colour(actual, wanted)
                                     : measure_sides(property, actual, wanted, outline[node].box);
}

} // namespace vi::evidence
