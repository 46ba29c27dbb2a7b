#pragma once

#include "markup/source_text.hpp"
#include <optional>
#include <set>

namespace vi::document {

/// UTF-8 Markdown in GitHub's dialect as HTML, with a stamp on each block.
std::string render_markdown(std::string_view text);

/// Checks the stamps of a rendered Markdown file against the file.
class MarkdownBlocks {
public:
  explicit MarkdownBlocks(std::string_view bytes);

  struct Found {
    markup::Position position;
    /// Whether the words, or else the block, are known to start there.
    bool is_certain = false;
  };

  /// The start of the block that has this stamp, if there is one. `words` are its first.
  std::optional<Found> find_block(markup::Position stamped, std::string_view tag,
                                  std::string_view words) const;

  /// The line in that block where `words` start, as for a link or a selection in a paragraph.
  std::optional<Found> find_words(markup::Position stamped, std::string_view tag,
                                  std::string_view words) const;

private:
  /// The numbers of the block's lines that start most of the words. None if no line has any.
  std::vector<std::int64_t> lines_with(std::int64_t first_line, std::string_view words) const;
  bool has_stamp(markup::Position stamped, std::string_view tag) const;

  std::vector<std::string> m_lines;
  std::string m_html;
  std::set<std::int64_t> m_stamped_lines;
};

} // namespace vi::document
