#include "util/rfc3339.hpp"

#include <algorithm>
#include <array>
#include <optional>

namespace vi::util {
namespace {

constexpr int k_minutes_in_day = 24 * 60;

/// In `shape`, `0` stands for any digit and `?` for any character.
bool has_shape(std::string_view text, std::string_view shape) {
  return std::ranges::equal(text, shape, [](char given, char wanted) {
    return wanted == '0' ? given >= '0' && given <= '9' : wanted == '?' || given == wanted;
  });
}

int two_digits(std::string_view text, std::size_t start) {
  return (text[start] - '0') * 10 + (text[start + 1] - '0');
}

bool is_date(std::string_view text) {
  constexpr std::array k_days{31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
  const int year = two_digits(text, 0) * 100 + two_digits(text, 2);
  const int month = two_digits(text, 5);
  const int day = two_digits(text, 8);
  if (month < 1 || month > 12) {
    return false;
  }
  const bool is_leap_year = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
  return day >= 1 && day <= (month == 2 && is_leap_year ? 29 : k_days.at(month - 1));
}

/// "HH:MM" as minutes.
std::optional<int> read_minutes(std::string_view text) {
  if (!has_shape(text, "00:00") || two_digits(text, 0) > 23 || two_digits(text, 3) > 59) {
    return std::nullopt;
  }
  return two_digits(text, 0) * 60 + two_digits(text, 3);
}

/// Minutes ahead of UTC, from what follows the whole seconds.
std::optional<int> read_offset(std::string_view text) {
  if (has_shape(text.substr(0, 2), ".0")) {
    text.remove_prefix(std::min(text.find_first_not_of("0123456789", 1), text.size()));
  }
  if (text == "Z" || text == "z") {
    return 0;
  }
  if (!text.starts_with('+') && !text.starts_with('-')) {
    return std::nullopt;
  }
  const auto minutes = read_minutes(text.substr(1));
  return minutes && text.starts_with('-') ? -*minutes : minutes;
}

} // namespace

bool is_rfc3339(std::string_view text) {
  constexpr std::string_view k_shape = "0000-00-00?00:00:00";
  if (!has_shape(text.substr(0, k_shape.size()), k_shape) || !is_date(text)) {
    return false;
  }
  const bool is_separated = text[10] == 'T' || text[10] == 't' || text[10] == ' ';
  const auto minute = read_minutes(text.substr(11, 5));
  const auto offset = read_offset(text.substr(k_shape.size()));
  if (!is_separated || !minute || !offset) {
    return false;
  }
  const int minute_in_utc = (*minute - *offset + k_minutes_in_day) % k_minutes_in_day;
  return two_digits(text, 17) <= (minute_in_utc == k_minutes_in_day - 1 ? 60 : 59);
}

} // namespace vi::util
