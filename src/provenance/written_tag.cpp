#include "provenance/written_tag.hpp"

#include "markup/characters.hpp"
#include <array>

namespace vi::provenance {
namespace {

/// Every `<` may start a tag that never ends, so only this much is read of each.
constexpr std::size_t k_max_tag_bytes = 4096;
constexpr std::size_t k_max_tags = 20000;
/// An end tag closes a tag that is at most this far down among the open ones.
constexpr std::size_t k_most_unclosed = 64;

using Brackets = std::pair<std::string_view, std::string_view>;
constexpr std::array k_template_expressions{Brackets("{{", "}}"), Brackets("{%", "%}"),
                                            Brackets("<%", "%>"), Brackets("<?", "?>")};
/// Where markup in a program's string gives way to a value: a concatenation, or a placeholder.
constexpr std::array k_gaps_in_strings{"' .", "\" .", "' +", "\" +", "%s", "%d"};
constexpr std::array k_blocks_without_tags{
    Brackets("<!--", "-->"),      Brackets("<%#", "%>"), Brackets("{{--", "--}}"),
    Brackets("{# ", "#}"),        Brackets("@*", "*@"),  Brackets("<script", "</script"),
    Brackets("<style", "</style")};

bool starts_name(char byte) {
  return markup::is_letter(byte) || byte == '_' || byte == '$' || !markup::is_ascii(byte);
}

bool continues_name(char byte) {
  return starts_name(byte) || markup::is_digit(byte) || byte == '-' || byte == '.' || byte == ':';
}

std::string_view name_at(std::string_view text) {
  return text.substr(
      0, static_cast<std::size_t>(std::ranges::find_if_not(text, continues_name) - text.begin()));
}

bool is_void(std::string_view name) {
  return markup::is_one_of(name, {"area", "base", "br", "col", "embed", "hr", "img", "input",
                                  "link", "meta", "source", "track", "wbr"});
}

/// How much of the text comes before any tag, expression or character reference.
std::size_t literal_length(std::string_view text) {
  const auto end = markup::skip_to(text, 0, "<{&@");
  return end > 0 && text.substr(end - 1).starts_with("${") ? end - 1 : end;
}

/// The words of a class attribute that come before any expression.
std::vector<std::string_view> literal_classes(std::string_view value) {
  const auto end = literal_length(value);
  std::vector<std::string_view> classes;
  for (auto begin = markup::skip_spaces(value, 0); begin < end;) {
    const auto word_end = markup::skip_to(value, begin, markup::k_spaces);
    if (word_end <= end) {
      classes.push_back(value.substr(begin, word_end - begin));
    }
    begin = markup::skip_spaces(value, word_end);
  }
  return classes;
}

/// Reads one tag from the text that starts with its `<`.
class TagReader {
public:
  explicit TagReader(std::string_view text) : m_text(text.substr(0, k_max_tag_bytes)) {}

  /// The tag, and whether content follows it.
  std::pair<WrittenTag, bool> read() {
    m_tag.name = name_at(m_text.substr(1));
    m_offset = 1 + m_tag.name.size();
    const bool has_content = read_attributes() && !is_void(m_tag.name);
    m_tag.start = m_text.substr(0, m_offset);
    if (has_content) {
      read_text();
    }
    return {std::move(m_tag), has_content};
  }

private:
  char peek() const {
    return m_offset < m_text.size() ? m_text[m_offset] : '\0';
  }

  bool read_attributes() {
    while ((m_offset = markup::skip_spaces(m_text, m_offset)) < m_text.size()) {
      if (pass_template_expression()) {
        m_is_conditional = m_tag.is_open = true;
      } else if (peek() == '>') {
        ++m_offset;
        return true;
      } else if (peek() == '/' || peek() == '<') {
        return false;
      } else if (peek() == '{') {
        // A spread may replace what came before it.
        m_tag.id.reset();
        m_tag.classes.clear();
        m_tag.is_open = m_tag.is_open || m_text.substr(m_offset).starts_with("{...");
        pass_brackets('{', '}');
      } else {
        read_attribute();
      }
    }
    return false;
  }

  void read_attribute() {
    const auto begin = m_offset;
    const bool is_directive = peek() == '@';
    m_offset =
        markup::skip_to(m_text, m_offset + 1, is_directive ? " \t\n\f\r=/>(" : " \t\n\f\r=/><{");
    const auto name = m_text.substr(begin, m_offset - begin);
    m_offset = markup::skip_spaces(m_text, m_offset);
    if (is_directive && peek() == '(') {
      // Blade's `@if (...)` and `@class([...])`.
      m_is_conditional = m_tag.is_open = true;
      pass_brackets('(', ')');
      return;
    }
    std::string_view value;
    if (peek() == '=') {
      m_offset = markup::skip_spaces(m_text, m_offset + 1);
      value = read_value();
    }
    const bool is_literal = !m_is_conditional && literal_length(value) == value.size();
    m_tag.attributes.push_back({name, value, is_literal});
    m_tag.is_open = m_tag.is_open || name == "v-bind";
    if ((name == "class" || name == "className") && !m_is_conditional) {
      m_tag.classes = literal_classes(value);
    } else if (name == "id" && is_literal && !value.empty()) {
      m_tag.id = value;
    }
  }

  std::string_view read_value() {
    const auto begin = m_offset;
    const auto opener = peek();
    if (opener == '"' || opener == '\'') {
      for (++m_offset; m_offset < m_text.size() && peek() != opener;) {
        m_offset += pass_template_expression() ? 0 : 1;
      }
      const auto value = m_text.substr(begin + 1, m_offset - begin - 1);
      m_offset = std::min(m_offset + 1, m_text.size());
      return value;
    }
    if (opener == '{') {
      pass_brackets('{', '}');
    } else if (!pass_template_expression()) {
      m_offset = markup::skip_to(m_text, m_offset, " \t\n\f\r>");
    }
    return m_text.substr(begin, m_offset - begin);
  }

  bool pass_template_expression() {
    const auto rest = m_text.substr(m_offset);
    const auto* kind = std::ranges::find_if(
        k_template_expressions, [&](const Brackets& one) { return rest.starts_with(one.first); });
    const auto end =
        kind == k_template_expressions.end() ? std::string_view::npos : rest.find(kind->second, 2);
    m_offset += end == std::string_view::npos ? 0 : end + 2;
    return end != std::string_view::npos;
  }

  void pass_brackets(char opener, char closer) {
    for (int depth = 0; m_offset < m_text.size();) {
      const auto byte = m_text[m_offset++];
      depth += static_cast<int>(byte == opener) - static_cast<int>(byte == closer);
      if (depth == 0) {
        return;
      }
    }
  }

  void read_text() {
    const auto rest = m_text.substr(m_offset);
    auto end = literal_length(rest);
    for (const std::string_view gap : k_gaps_in_strings) {
      end = std::min(end, rest.substr(0, end).find(gap));
    }
    std::ranges::remove_copy_if(rest.substr(0, end), std::back_inserter(m_tag.text),
                                markup::is_space);
    m_tag.is_all_text = !m_tag.text.empty() && markup::matches_at(rest, end, "</");
  }

  std::string_view m_text;
  std::size_t m_offset = 0;
  /// Whether the template has had a statement in this tag, which may leave later attributes out.
  bool m_is_conditional = false;
  WrittenTag m_tag;
};

/// Where a comment, script or stylesheet that opens at `offset` ends. Otherwise `offset`.
std::size_t pass_block_without_tags(std::string_view source, std::size_t offset) {
  for (const auto& [opener, closer] : k_blocks_without_tags) {
    const auto after = offset + opener.size();
    if (source.substr(offset).starts_with(opener) && after < source.size() &&
        !(markup::is_letter(opener.back()) && continues_name(source[after]))) {
      return std::min(source.find(closer, after), source.size());
    }
  }
  return offset;
}

/// Gives the latest open tag of the end tag's name its content and its children. A tag that is
/// never closed, such as a type argument, holds nothing.
void close_tag(std::vector<WrittenTag>& tags, std::vector<int>& open, std::string_view end_tag) {
  const auto name = name_at(end_tag.substr(2));
  const auto deepest = open.rbegin() + std::ptrdiff_t(std::min(open.size(), k_most_unclosed));
  const auto found =
      std::find_if(open.rbegin(), deepest, [&](int index) { return tags[index].name == name; });
  if (found == deepest) {
    return;
  }
  const int index = *found;
  open.erase(std::prev(found.base()), open.end());
  auto& tag = tags[index];
  const auto* begin = tag.start.data() + tag.start.size();
  tag.content = {begin, static_cast<std::size_t>(std::max(end_tag.data(), begin) - begin)};
  for (int inner = index + 1; inner < std::ssize(tags); ++inner) {
    if (tags[inner].parent == k_no_tag) {
      tags[inner].parent = index;
      tag.children.push_back(inner);
    }
  }
}

} // namespace

const WrittenAttribute* WrittenTag::find(std::string_view attribute) const {
  const auto found = std::ranges::find(attributes, attribute, &WrittenAttribute::name);
  return found == attributes.end() ? nullptr : &*found;
}

bool WrittenTag::is_element() const {
  return name.front() >= 'a' && name.front() <= 'z' &&
         name.find_first_of("-.:") == std::string_view::npos &&
         !markup::is_one_of(
             name, {"template", "slot", "component", "transition", "teleport", "suspense"});
}

std::vector<WrittenTag> written_tags(std::string_view source, Syntax syntax) {
  const std::string_view stops = syntax == Syntax::markup ? "<{@" : "<";
  std::vector<WrittenTag> tags;
  std::vector<int> open;
  markup::PositionCounter positions(source);
  auto offset = markup::skip_to(source, 0, stops);
  while (offset + 1 < source.size() && tags.size() < k_max_tags) {
    const auto passed = syntax == Syntax::markup ? pass_block_without_tags(source, offset) : offset;
    const bool is_tag = passed == offset && source[offset] == '<';
    if (is_tag && starts_name(source[offset + 1])) {
      auto [tag, has_content] = TagReader(source.substr(offset)).read();
      tag.position = positions.at(offset);
      if (has_content) {
        open.push_back(static_cast<int>(tags.size()));
      }
      tags.push_back(std::move(tag));
    } else if (is_tag && source[offset + 1] == '/') {
      close_tag(tags, open, source.substr(offset));
    }
    offset = markup::skip_to(source, passed + 1, stops);
  }
  return tags;
}

bool mentions(std::string_view text, std::string_view word) {
  const auto is_edge = [&](std::size_t at, std::string_view also) {
    return at >= text.size() || markup::is_space(text[at]) ||
           std::string_view("\"'`{}<>=,").find(text[at]) != std::string_view::npos ||
           also.find(text[at]) != std::string_view::npos;
  };
  for (auto at = text.find(word); !word.empty() && at != std::string_view::npos;
       at = text.find(word, at + 1)) {
    // Svelte and Angular switch a class by `class:wide` and `[class.wide]`.
    const auto before = text.substr(0, at);
    const bool is_switch = before.ends_with("class:") || before.ends_with("class.");
    if ((at == 0 || is_switch || is_edge(at - 1, "")) && is_edge(at + word.size(), "]:")) {
      return true;
    }
  }
  return false;
}

} // namespace vi::provenance
