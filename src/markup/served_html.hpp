#pragma once

#include "markup/source_text.hpp"

#include <optional>
#include <string>
#include <string_view>

namespace vi::markup {

struct ServedHtml {
  std::string bytes;
  /// The charset for the `Content-Type` header, which outranks a `<meta>` that the additions have
  /// pushed too far down to count. Empty if the browser should guess.
  std::string charset;
};

/// `kept` is for HTML that was made from another file, and has that file's stamps already.
enum class Stamps { added, kept };

/// The file's own bytes, with everything disarmed that would contact a server in spite of a content
/// policy. Given `layer_tag`, which is ASCII, it also puts the tag before anything that the page
/// runs, and a stamp on each start tag.
ServedHtml prepare_html(std::string_view html, const std::optional<std::string>& layer_tag,
                        Stamps stamps = Stamps::added);

/// The attribute that stamps a tag, after a space.
std::string stamp_attribute(Position position, std::string_view tag);

/// UTF-8 markup with a stamp on each start tag. Its first line is `first_line` of its file.
std::string with_stamps(std::string_view markup, std::int64_t first_line);

} // namespace vi::markup
