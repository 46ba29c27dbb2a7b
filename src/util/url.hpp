#pragma once

#include <string_view>

namespace vi::util {

/// A URL, whole or relative, up to its query or fragment.
constexpr std::string_view without_query(std::string_view url) {
  return url.substr(0, url.find_first_of("?#"));
}

constexpr std::string_view without_fragment(std::string_view url) {
  return url.substr(0, url.find('#'));
}

} // namespace vi::util
