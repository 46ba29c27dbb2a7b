#pragma once

#include <cstdint>
#include <string_view>

namespace vi::artifact {

/// A place in a document's text. Lines count from 1 and columns from 0, in UTF-16 units, whatever
/// the file's encoding.
struct Position {
  std::int64_t line = 1;
  std::int64_t column = 0;

  bool operator==(const Position&) const = default;
};

/// Whether a start tag named `tag`, in any case, opens at that position of an HTML file's bytes.
bool has_start_tag_at(std::string_view html, Position position, std::string_view tag);

} // namespace vi::artifact
