#include "document/format.hpp"

#include "document/markdown.hpp"
#include "markup/characters.hpp"
#include "markup/served_html.hpp"
#include "markup/tokenizer.hpp"
#include "util/blake3.hpp"
#include "util/text.hpp"
#include <array>
#include <fmt/core.h>

namespace vi::document {
namespace {

std::string page_around(std::string_view title, std::string_view body) {
  return fmt::format(
      R"(<!doctype html><html><head><meta charset="utf-8"><title>{}</title>)"
      R"(<meta name="viewport" content="width=device-width">)"
      R"(<link rel="stylesheet" href="{}document.css"></head><body>{}</body></html>)",
      title, k_own_files_path, body);
}

std::string page_for_markdown(std::string_view bytes) {
  const auto html = render_markdown(markup::as_utf8(bytes));
  const bool has_diagrams = html.find(R"(<code class="language-mermaid")") != std::string::npos;
  const auto scripts = fmt::format(
      R"(<script src="{0}mermaid.tiny.js"></script><script src="{0}diagrams.js"></script>)",
      k_own_files_path);
  return page_around("Document", fmt::format("<main data-vi-markdown>{}</main>{}", html,
                                             has_diagrams ? scripts : ""));
}

bool is_animated(std::string_view bytes) {
  const auto head = bytes.substr(0, 256);
  return head.starts_with("GIF8") ||
         std::ranges::any_of(std::array{"ANIM", "acTL", "avis"},
                             [&](const char* mark) { return head.find(mark) != head.npos; });
}

/// The page asks for the file at its own address, where only a navigation gets the page. An outline
/// takes `data-vi-content` for the image's address, so that two files compare by their content.
std::string page_for_image(std::string_view bytes, bool is_still) {
  constexpr std::size_t digits = 8;
  return page_around("Image", fmt::format(R"(<main data-vi-picture><img src="?file" alt="The )"
                                          R"(picture" data-vi-content="file {}"{}></main>)",
                                          util::blake3_hex(bytes).substr(0, digits),
                                          is_still ? " data-vi-still" : ""));
}

/// The tag of the root element, whatever prefix it has.
std::optional<markup::Tag> root_of(std::string_view text) {
  markup::Tokenizer tokenizer(text);
  const auto* first = tokenizer.next();
  const bool is_root = first != nullptr && (first->name == "svg" || first->name.ends_with(":svg"));
  return is_root ? std::optional(*first) : std::nullopt;
}

/// The drawing becomes part of the page, so that its shapes can be pointed at. The hidden image
/// fails to load if the file is not well-formed XML, which HTML's parser would forgive.
std::string page_for_svg(std::string_view bytes) {
  const auto text = markup::as_utf8(bytes);
  const auto root = root_of(text);
  if (!root || root->name != "svg") {
    // HTML's parser knows no prefixes.
    return page_for_image(bytes, text.find("<animate") == std::string::npos);
  }
  const auto stamped = markup::with_stamps(text, 1);
  return page_around("Drawing", fmt::format(R"(<main data-vi-picture>{}</main><img src="?file" )"
                                            R"(alt="" hidden data-vi-content="file">)",
                                            stamped.substr(root->begin)));
}

} // namespace

std::optional<Format> format_of(const std::filesystem::path& file) {
  const auto ending = util::to_lower(file.extension().native());
  if (markup::is_one_of(ending, {".html", ".htm", ".shtml", ".xhtml", ".xht"})) {
    return Format::html;
  }
  if (markup::is_one_of(ending, {".md", ".markdown", ".mdown", ".mkd"})) {
    return Format::markdown;
  }
  if (markup::is_one_of(ending,
                        {".png", ".apng", ".jpg", ".jpeg", ".jfif", ".webp", ".gif", ".avif"})) {
    return Format::image;
  }
  return ending == ".svg" ? std::optional(Format::svg) : std::nullopt;
}

std::string page_for(Format format, std::string_view bytes) {
  if (format == Format::markdown) {
    return page_for_markdown(bytes);
  }
  return format == Format::svg ? page_for_svg(bytes) : page_for_image(bytes, !is_animated(bytes));
}

bool is_svg(std::string_view bytes) {
  return root_of(markup::as_utf8(bytes)).has_value();
}

} // namespace vi::document
