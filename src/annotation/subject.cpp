#include "annotation/subject.hpp"

#include "util/text.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace vi::annotation {
namespace {

constexpr std::size_t k_max_noun_bytes = 24;
constexpr std::size_t k_max_within_bytes = 56;
constexpr std::size_t k_max_label_key_bytes = 24;

/// The noun if it is plain, or else "element". It stands outside quotes, so it must not be able to
/// form a sentence.
std::string plain_noun(std::string_view noun) {
  const auto is_plain = [](char letter) {
    return (letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9') || letter == '-' ||
           letter == ' ';
  };
  const auto lower = util::to_lower(noun);
  const bool plain = !lower.empty() && lower.size() <= k_max_noun_bytes &&
                     std::ranges::all_of(lower, is_plain) && std::ranges::count(lower, ' ') <= 1;
  return plain ? std::string(noun) : "element";
}

} // namespace

std::string put_in_words(const Description& description) {
  auto words = plain_noun(description.noun);
  if (!description.words.empty()) {
    words += " " + util::quote(description.words, k_max_words_bytes);
  }
  if (description.within && !description.within->empty()) {
    words += " in " + util::quote(*description.within, k_max_within_bytes);
  }
  if (const auto& spot = description.spot) {
    words += fmt::format("{} {} {}", spot->width > 0 ? "" : " at", put_in_words(*spot),
                         size_of_picture(*spot));
  }
  if (description.key) {
    words += ", key " + util::quote(*description.key, k_max_label_key_bytes);
  }
  if (description.cross_origin.value_or(false)) {
    words += " (cross-origin, so taken whole)";
  }
  if (description.look_alike && description.look_alike->count > 1) {
    words += fmt::format(" ({} of {} alike)", description.look_alike->position,
                         description.look_alike->count);
  }
  return words;
}

std::string put_in_words(const Spot& spot) {
  const auto corner = fmt::format("{:g},{:g}", spot.x, spot.y);
  return spot.width > 0 ? fmt::format("{:g}x{:g} at {}", spot.width, spot.height, corner) : corner;
}

std::string size_of_picture(const Spot& spot) {
  return fmt::format("of the picture's {:g}x{:g} px", spot.picture_width, spot.picture_height);
}

} // namespace vi::annotation
