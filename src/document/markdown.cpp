#include "document/markdown.hpp"

#include "markup/characters.hpp"
#include "markup/served_html.hpp"
#include "markup/tokenizer.hpp"
#include "util/lists.hpp"
#include "util/text.hpp"
#include <cmark-gfm-core-extensions.h>
#include <cmark-gfm.h>
#include <fmt/core.h>
#include <map>
#include <memory>
#include <mutex>

namespace vi::document {
namespace {

constexpr int k_options = CMARK_OPT_SOURCEPOS | CMARK_OPT_UNSAFE | CMARK_OPT_FOOTNOTES;
constexpr std::string_view k_stamp = R"( data-vi-stamp=")";
constexpr std::string_view k_range = R"(data-sourcepos=")";
constexpr std::size_t k_most_words_compared = 4;

template <class Object, auto release>
using Owned = std::unique_ptr<Object, std::integral_constant<decltype(release), release>>;

std::vector<std::string> lines_of(std::string_view text) {
  std::vector<std::string> lines;
  for (std::size_t begin = 0; begin <= text.size();) {
    const auto end = markup::skip_to(text, begin, "\r\n");
    lines.emplace_back(text.substr(begin, end - begin));
    begin = end + (text.substr(end).starts_with("\r\n") ? 2 : 1);
  }
  return lines;
}

/// Makes a code block of YAML front matter, which would be read as a rule and a heading.
void fence_front_matter(std::vector<std::string>& lines) {
  const auto is_fence = [](const std::string& line) {
    return util::trim(line) == "---";
  };
  if (lines.size() > 2 && is_fence(lines[0]) && lines[1].find(':') != std::string::npos) {
    if (const auto end = std::find_if(lines.begin() + 1, lines.end(), is_fence);
        end != lines.end()) {
      lines.front() = "```yaml";
      *end = "```";
    }
  }
}

/// The HTML as cmark-gfm writes it, with stamps in the blocks of raw HTML.
std::string html_from(const std::string& text) {
  static std::once_flag registered;
  std::call_once(registered, cmark_gfm_core_extensions_ensure_registered);
  const Owned<cmark_parser, cmark_parser_free> parser(cmark_parser_new(k_options));
  for (const char* name : {"table", "strikethrough", "autolink", "tagfilter", "tasklist"}) {
    cmark_parser_attach_syntax_extension(parser.get(), cmark_find_syntax_extension(name));
  }
  cmark_parser_feed(parser.get(), text.data(), text.size());
  const Owned<cmark_node, cmark_node_free> root(cmark_parser_finish(parser.get()));
  for (auto* node = cmark_node_first_child(root.get()); node != nullptr;
       node = cmark_node_next(node)) {
    if (cmark_node_get_type(node) == CMARK_NODE_HTML_BLOCK) {
      const auto stamped =
          markup::with_stamps(cmark_node_get_literal(node), cmark_node_get_start_line(node));
      cmark_node_set_literal(node, stamped.c_str());
    }
  }
  const std::unique_ptr<char, void (*)(void*)> html(
      cmark_render_html(root.get(), k_options, cmark_parser_get_syntax_extensions(parser.get())),
      std::free);
  return html.get();
}

/// GitHub's id for a heading, from the markup that follows its start tag.
std::string id_for_heading(std::string_view html) {
  std::string id;
  char closer = '\0';
  for (const char byte : html.substr(0, html.find("</h"))) {
    if (closer != '\0') {
      closer = byte == closer ? '\0' : closer;
    } else if (byte == '<' || byte == '&') {
      closer = byte == '<' ? '>' : ';';
    } else if (markup::is_letter(byte) || markup::is_digit(byte) || !markup::is_ascii(byte) ||
               byte == '_' || byte == '-' || byte == ' ') {
      id += byte == ' ' ? '-' : byte;
    }
  }
  return util::to_lower(id);
}

/// cmark-gfm writes `LINE:COLUMN-LINE:COLUMN`, with columns in bytes from 1.
std::optional<markup::Position> position_in(std::string_view range,
                                            const std::vector<std::string>& lines) {
  const auto parts = util::split(range.substr(0, range.find('-')), ':');
  const auto line = util::parse_integer(parts.front()).value_or(0);
  const auto column = util::parse_integer(parts.back()).value_or(0);
  if (line < 1 || line > std::ssize(lines) || column < 1) {
    return std::nullopt;
  }
  const auto& text = lines[line - 1];
  const auto bytes = std::min(static_cast<std::size_t>(column - 1), text.size());
  return markup::Position{line, markup::PositionCounter(text).at(bytes).column};
}

/// The runs of letters and digits, which Markdown's marks do not change.
std::vector<std::string_view> words_in(std::string_view text) {
  const auto is_in_word = [](char byte) {
    return markup::is_letter(byte) || markup::is_digit(byte) || !markup::is_ascii(byte);
  };
  std::vector<std::string_view> words;
  for (const auto* begin = std::ranges::find_if(text, is_in_word); begin != text.end();) {
    const auto* end = std::find_if_not(begin, text.end(), is_in_word);
    words.emplace_back(begin, end);
    begin = std::find_if(end, text.end(), is_in_word);
  }
  return words;
}

/// The text that one line of Markdown shows, in which no mark or entity splits a word.
std::string shown_text_of(const std::string& line) {
  std::string text;
  bool is_in_tag = false;
  for (const char byte : html_from(std::string(util::trim(line)))) {
    if (byte == '<' || byte == '>') {
      is_in_tag = byte == '<';
    } else if (!is_in_tag && byte != '*' && byte != '~') {
      text += byte;
    }
  }
  return text;
}

/// How many of the words follow each other in the line. Words that reach its end may go on in the
/// next line, and so count as all.
std::size_t count_in_a_row(std::string_view line, const std::vector<std::string_view>& words) {
  const auto written = words_in(line);
  std::size_t most = 0;
  for (auto start = written.begin(); start != written.end(); ++start) {
    const auto [in_words, in_line] =
        std::mismatch(words.begin(), words.end(), start, written.end());
    most = std::max(most, in_line == written.end() ? words.size()
                                                   : std::size_t(in_words - words.begin()));
  }
  return most;
}

} // namespace

std::string render_markdown(std::string_view text) {
  auto lines = lines_of(text);
  fence_front_matter(lines);
  const auto html = html_from(util::join(lines, "\n"));
  std::string page;
  std::size_t copied = 0;
  std::map<std::string, int> heading_counts;
  markup::Tokenizer tokenizer(html);
  while (const auto* tag = tokenizer.next()) {
    const auto* range = tag->find("data-sourcepos");
    if (range == nullptr) {
      continue;
    }
    page.append(html, copied, range->begin - copied);
    copied = range->end;
    auto position = position_in(range->value, lines);
    // cmark-gfm gives the position of a paragraph to the table that follows it with no empty line.
    if (const auto next = html.find(k_range, copied); !position && next != std::string::npos) {
      position = position_in(std::string_view(html).substr(next + k_range.size()), lines);
    }
    if (position) {
      page += markup::stamp_attribute(*position, tag->name);
    }
    if (tag->name.size() == 2 && tag->name[0] == 'h' && markup::is_digit(tag->name[1])) {
      const auto id = id_for_heading(std::string_view(html).substr(tag->end));
      const int earlier = heading_counts[id]++;
      page += fmt::format(R"( id="{}{}")", id, earlier > 0 ? fmt::format("-{}", earlier) : "");
    }
  }
  return page.append(html, copied);
}

MarkdownBlocks::MarkdownBlocks(std::string_view bytes) {
  const auto text = markup::as_utf8(bytes);
  m_lines = lines_of(text);
  m_html = render_markdown(text);
  for (auto at = m_html.find(k_stamp); at != std::string::npos; at = m_html.find(k_stamp, at + 1)) {
    const auto value = std::string_view(m_html).substr(at + k_stamp.size());
    m_stamped_lines.insert(util::parse_integer(value.substr(0, value.find(':'))).value_or(0));
  }
}

bool MarkdownBlocks::has_stamp(markup::Position stamped, std::string_view tag) const {
  return stamped.line >= 1 && stamped.line <= std::ssize(m_lines) &&
         m_html.find(markup::stamp_attribute(stamped, tag)) != std::string::npos;
}

std::vector<std::int64_t> MarkdownBlocks::lines_with(std::int64_t first_line,
                                                     std::string_view words) const {
  auto sought = words_in(words);
  sought.resize(std::min(sought.size(), k_most_words_compared));
  const auto next = m_stamped_lines.upper_bound(first_line);
  const auto end =
      std::min(next == m_stamped_lines.end() ? INT64_MAX : *next, std::ssize(m_lines) + 1);
  std::vector<std::int64_t> lines;
  std::size_t most = 1;
  for (auto line = first_line; line < end; ++line) {
    const auto& written = m_lines[line - 1];
    const auto count =
        std::max(count_in_a_row(written, sought), count_in_a_row(shown_text_of(written), sought));
    if (count > most) {
      lines.clear();
      most = count;
    }
    if (count == most) {
      lines.push_back(line);
    }
  }
  return lines;
}

std::optional<MarkdownBlocks::Found> MarkdownBlocks::find_block(markup::Position stamped,
                                                                std::string_view tag,
                                                                std::string_view words) const {
  if (!has_stamp(stamped, tag)) {
    return std::nullopt;
  }
  // cmark-gfm gives too early a line to a table that follows a paragraph with no empty line, and to
  // a paragraph that follows the definition of a link. So their words are looked for.
  const bool is_raw_html =
      m_lines[stamped.line - 1].find("<" + std::string(tag)) != std::string::npos;
  if (is_raw_html || words_in(words).empty() ||
      !markup::is_one_of(tag, {"p", "h1", "h2", "table", "tr", "th"})) {
    return Found{stamped, true};
  }
  const bool starts_there = util::contains(lines_with(stamped.line, words), stamped.line);
  return starts_there ? Found{stamped, true} : find_words(stamped, tag, words);
}

std::optional<MarkdownBlocks::Found> MarkdownBlocks::find_words(markup::Position stamped,
                                                                std::string_view tag,
                                                                std::string_view words) const {
  if (!has_stamp(stamped, tag)) {
    return std::nullopt;
  }
  const auto lines = lines_with(stamped.line, words);
  if (lines.empty() || lines.front() == stamped.line) {
    return Found{stamped, lines.size() == 1};
  }
  // Inline HTML may open the words' element on the line before.
  const bool may_start_earlier = m_lines[lines.front() - 2].find('<') != std::string::npos;
  return Found{{lines.front(), 0}, lines.size() == 1 && !may_start_earlier};
}

} // namespace vi::document
