#include "artifact/files/saved_page.hpp"

#include "artifact/files/catch_all.hpp"
#include "markup/encoding.hpp"
#include "util/text.hpp"

#include "image/media_type.hpp"
#include "image/picture.hpp"
#include "markup/characters.hpp"
#include "markup/source_text.hpp"
#include <fmt/core.h>

namespace vi::artifact {
namespace {

using document::Format;

constexpr std::string_view k_formats =
    "Only HTML, Markdown, SVG, PNG, JPEG, WebP, GIF and AVIF files can be shown.";

fs::file_status status_of(const fs::path& path, std::string_view if_missing) {
  std::error_code error;
  const auto status = fs::status(path, error);
  if (status.type() == fs::file_type::not_found) {
    throw util::not_found(fmt::format("{} does not exist. {}", path.string(), if_missing));
  }
  if (error) {
    throw util::unavailable(fmt::format("Cannot read {}: {}.", path.string(), error.message()));
  }
  return status;
}

util::Failure folder_failure(const fs::path& folder) {
  const auto index = folder / "index.html";
  std::error_code ignored;
  const auto remedy = fs::is_regular_file(index, ignored)
                          ? fmt::format("Did you mean {}?", index.string())
                          : "Name a file in it.";
  return util::invalid(fmt::format("{} is a folder, not a file. {}", folder.string(), remedy));
}

/// Fails unless the file holds what its name says.
void require_content(const fs::path& file, std::string_view bytes) {
  const auto format = format_for(file);
  if (format == Format::image) {
    if (!image::media_type_of(bytes)) {
      throw util::invalid(fmt::format(
          "By its content, {} is not a PNG, JPEG, WebP, GIF or AVIF image.", file.string()));
    }
  } else if (markup::looks_binary(bytes)) {
    throw util::invalid(fmt::format("{} is a binary file, though it is named like a text file. {}",
                                    file.string(), k_formats));
  } else if (format == Format::svg && !document::is_svg(bytes)) {
    throw util::invalid(fmt::format("{} does not start with an <svg> element.", file.string()));
  }
}

/// A browser would show the start of an image that is cut off, as if that were all.
void require_whole_image(const fs::path& file, std::string_view bytes) {
  try {
    image::picture_of(bytes);
  } catch (const util::Failure& failure) {
    throw util::invalid(fmt::format("{} cannot be shown. {}", file.string(), failure.what()));
  }
}

/// Fails for a name of no known format. A file with no extension may be a page that was downloaded.
void require_known_format(const fs::path& file) {
  std::error_code missing;
  if (document::format_of(file) || !fs::is_regular_file(file, missing)) {
    return;
  }
  if (file.extension().empty() && fs::file_size(file, missing) <= k_max_page_bytes) {
    const auto text = markup::as_utf8(util::read_file(file, k_max_page_bytes));
    const auto start = markup::skip_spaces(text, 0);
    if (markup::matches_at(text, start, "<!doctype html") ||
        markup::matches_at(text, start, "<html")) {
      return;
    }
  }
  const auto kind = file.extension().empty()
                        ? "has no extension, and does not start like HTML"
                        : fmt::format("is a {} file", file.extension().string());
  throw util::invalid(fmt::format("{} {}. {} For a template or a component, start its server and "
                                  "give the app's URL.",
                                  file.string(), kind, k_formats));
}

} // namespace

std::string read_page(const fs::path& file) {
  const auto status = status_of(file, "Check the path, or save the page there.");
  if (fs::is_directory(status)) {
    throw folder_failure(file);
  }
  if (!fs::is_regular_file(status)) {
    throw util::invalid(
        fmt::format("{} is a pipe, socket or device, not a file. Save the page to a file first.",
                    file.string()));
  }
  std::error_code error;
  if (const auto size = fs::file_size(file, error); !error && size > k_max_page_bytes) {
    throw util::too_large(fmt::format(
        "{} is larger than the limit of {} for a file that is reviewed. {}", file.string(),
        util::megabytes(k_max_page_bytes),
        format_for(file) == Format::image ? "Use a smaller copy."
                                          : "Move embedded images and data into files beside it."));
  }
  auto bytes = util::read_file(file, k_max_page_bytes);
  require_content(file, bytes);
  return bytes;
}

document::Format format_for(const fs::path& file) {
  return document::format_of(file).value_or(Format::html);
}

SavedPage locate_saved_page(const fs::path& file, const std::optional<fs::path>& root) {
  if (file.native().find('\0') != std::string::npos) {
    throw util::invalid("The page's path holds a NUL character, which no file's name can.");
  }
  std::error_code missing;
  require_known_format(fs::weakly_canonical(file, missing));
  const auto bytes = read_page(
      fs::is_symlink(file, missing) && fs::exists(file, missing) ? fs::canonical(file) : file);
  SavedPage page{.file = fs::canonical(file)};
  if (format_for(page.file) == document::Format::image) {
    require_whole_image(page.file, bytes);
  }
  if (!root) {
    return saved_page_at(page.file, page.file.parent_path(), false);
  }
  constexpr std::string_view remedy = "The root must be a folder that holds the page.";
  if (!fs::is_directory(status_of(*root, remedy))) {
    throw util::invalid(fmt::format("{} is not a folder. {}", root->string(), remedy));
  }
  page.root = fs::canonical(*root);
  if (!util::is_within(page.root, page.file)) {
    throw util::invalid(fmt::format("{} is outside the root {}. {}", page.file.string(),
                                    page.root.string(), remedy));
  }
  return page;
}

SavedPage saved_page_at(const fs::path& file, const fs::path& root, bool is_root_given) {
  return {file, root, !is_root_given && root == file.parent_path() && is_catch_all(root)};
}

std::string route_of(const SavedPage& page) {
  return "/" + util::percent_encode_path(page.file.lexically_relative(page.root).string());
}

} // namespace vi::artifact
