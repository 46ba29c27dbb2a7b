#pragma once

// The kinds of file that can be reviewed. Each is shown as an HTML page, so that pointing, evidence
// and checks work alike on all of them.

#include <filesystem>
#include <optional>
#include <string>

namespace vi::document {

enum class Format { html, markdown, svg, image };

/// A file's format, by its name. Nothing for a file that cannot be reviewed.
std::optional<Format> format_of(const std::filesystem::path& file);

/// The gateway serves the files that these pages use under this path.
constexpr std::string_view k_own_files_path = "/.visual-intent/document/";

/// The UTF-8 page that shows a file of another format than HTML. Its tags have stamps with their
/// positions in that file.
std::string page_for(Format format, std::string_view bytes);

/// Whether the text has the root element of an SVG drawing.
bool is_svg(std::string_view bytes);

} // namespace vi::document
