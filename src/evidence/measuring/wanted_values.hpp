#pragma once

#include "annotation/subject.hpp"
#include "resolution/outline/outline.hpp"

namespace vi::evidence {

/// How one value, or some elements, stand to what is wanted.
struct Measured {
  annotation::RequestStatus status = annotation::RequestStatus::unknown;
  std::string actual;
  /// By how much it is unmet, or why that is unknown.
  std::optional<std::string> reason;
};

/// Boxes that differ by no more than this are the same, since a centre may fall on half a pixel.
constexpr double k_box_tolerance = 0.55;

/// Such as `12.5px`.
std::string in_pixels(double length);

/// A CSS property's value on an element, as an adjustment gives one. A property of text is read
/// where the text is, and a size is that of the border box.
std::string value_of(const resolution::Outline& outline, resolution::NodeIndex node,
                     const std::string& property);

/// Whether the element has that value, however the stylesheet came by it.
Measured measure_value(const resolution::Outline& outline, resolution::NodeIndex node,
                       const std::string& property, const std::string& wanted);

} // namespace vi::evidence
