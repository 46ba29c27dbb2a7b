#pragma once

#include "util/system/files.hpp"

namespace vi::artifact {

/// A file's media type, by its extension. The type names no charset, so that a stylesheet or a
/// classic script is read in the encoding of its page, as it is from disk.
std::string_view media_type_of(const fs::path& file);

bool is_html_file(const fs::path& file);

/// Whether a link to the file leads to a page of the review: it is HTML or Markdown.
bool is_page_file(const fs::path& file);

} // namespace vi::artifact
