#pragma once

// Computed CSS values, as text.

#include <optional>
#include <string>
#include <string_view>

namespace vi::resolution {

/// A value with colours as hex, and lengths to two decimals.
std::string readable_value(std::string_view value);

/// The number in a value that is one number with that unit, which may be empty.
std::optional<double> number_before(std::string_view text, std::string_view unit);

/// `later` over `earlier`, if each is one length in pixels.
std::optional<double> ratio_of(std::string_view earlier, std::string_view later);

/// Whether `later` is `earlier` with every length multiplied by `ratio`.
bool is_scaled(std::string_view earlier, std::string_view later, double ratio);

/// Whether both values name a part of the page, such as a clip path, by ids that differ only in
/// their digits. Frameworks number such ids in the order of rendering.
bool is_renumbered(std::string_view earlier, std::string_view later);

std::string replace_all(std::string_view text, std::string_view from, std::string_view to);

} // namespace vi::resolution
