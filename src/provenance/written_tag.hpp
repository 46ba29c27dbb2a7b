#pragma once

#include "markup/source_text.hpp"
#include <optional>
#include <vector>

namespace vi::provenance {

struct WrittenAttribute {
  std::string_view name;
  /// The value as written, without its quotes.
  std::string_view value;
  /// Whether every element that is made from the tag has just this value.
  bool is_literal = false;
};

constexpr int k_no_tag = -1;

/// A start tag in a component or a template, with what it fixes about every element made from it.
/// Its views and offsets refer to the text that it was read from.
struct WrittenTag {
  markup::Position position;
  /// The name as written, such as `li`, `motion.div` or `svelte:element`.
  std::string_view name;
  /// The whole start tag.
  std::string_view start;
  /// All that is between the start tag and its end tag. Empty if there is no end tag.
  std::string_view content;
  std::vector<WrittenAttribute> attributes;
  std::optional<std::string_view> id;
  std::vector<std::string_view> classes;
  /// The literal text that the content starts with, without white space.
  std::string text;
  /// Whether nothing follows `text` but the end tag.
  bool is_all_text = false;
  /// Whether an expression, such as a spread, may add attributes that are not written.
  bool is_open = false;
  /// The indexes of the tag around it, and of those directly in it.
  int parent = k_no_tag;
  std::vector<int> children;

  const WrittenAttribute* find(std::string_view attribute) const;
  /// The start tag and its content.
  std::string_view whole() const {
    return {start.data(), start.size() + content.size()};
  }
  /// Whether the tag makes an element of its own name, as `div` does and `Card` or `slot` does not.
  bool is_element() const;
};

enum class Syntax {
  /// A programming language, with JSX or with markup in strings.
  script,
  /// Markup beside `<script>` and `<style>` blocks, as in Vue, Svelte and server templates.
  markup
};

/// The start tags of UTF-8 text, in order. The languages around them are not parsed, so in a script
/// a type argument is among them.
std::vector<WrittenTag> written_tags(std::string_view source, Syntax syntax);

/// Whether `word` stands in `text` between quotes, spaces or brackets.
bool mentions(std::string_view text, std::string_view word);

} // namespace vi::provenance
