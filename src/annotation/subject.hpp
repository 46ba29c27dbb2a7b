#pragma once

#include "protocol/shared.hpp"

namespace vi::annotation {

/// The limit on a Description's words in a briefing.
constexpr std::size_t k_max_words_bytes = 80;

/// Such as `button "Choose plan" in "Office" (3 of 3 alike)`, on one short line, with page
/// content in quotes.
std::string put_in_words(const Description& description);

/// Such as `120,45` for a point, or `30x20 at 120,45`.
std::string put_in_words(const Spot& spot);

/// Such as `of the picture's 800x600 px`.
std::string size_of_picture(const Spot& spot);

} // namespace vi::annotation
