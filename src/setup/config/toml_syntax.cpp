#include "setup/config/toml_syntax.hpp"

#include "setup/config/toml_parser.hpp"
#include "util/text.hpp"

#include <nlohmann/json.hpp>

#include "util/failure.hpp"
#include <algorithm>

namespace vi::setup {
namespace {

constexpr std::string_view k_bare_key_symbols =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_-";

/// The position of the string's last quote, or of where it breaks off.
std::size_t toml_string_end(std::string_view text, std::size_t open) {
  const char quote = text[open];
  const std::string triple(3, quote);
  const bool is_multiline = text.substr(open).starts_with(triple);
  for (auto at = open + (is_multiline ? 3 : 1); at < text.size(); ++at) {
    if (quote == '"' && text[at] == '\\') {
      ++at;
    } else if (!is_multiline && (text[at] == quote || text[at] == '\n')) {
      return at;
    } else if (is_multiline && text.substr(at).starts_with(triple)) {
      // The string itself may end in quotes.
      return skip(text, at, triple) - 1;
    }
  }
  return text.size();
}

std::string spell_string(const std::string& text) {
  auto quoted = Value(text).dump();
  // Escape DEL, the one control character that JSON leaves bare.
  for (auto at = quoted.find('\x7f'); at != std::string::npos; at = quoted.find('\x7f', at)) {
    quoted.replace(at, 1, "\\u007f");
  }
  return quoted;
}

std::string spell_key(const KeyPath& key) {
  std::vector<std::string> parts;
  for (const auto& name : key) {
    const bool is_bare = !name.empty() && skip(name, 0, k_bare_key_symbols) == name.size();
    parts.push_back(is_bare ? name : spell_string(name));
  }
  return util::join(parts, ".");
}

} // namespace

Source scan_toml(std::string_view text) {
  Source source{text, std::string(text)};
  for (std::size_t at = 0; at < text.size();) {
    auto end = at + 1;
    if (text[at] == '"' || text[at] == '\'') {
      const auto size = toml_string_end(text, at) - end;
      source.shape.replace(end, size, size, '_');
      end += size + 1;
    } else if (text[at] == '#') {
      end = line_end(text, at);
      source.shape.replace(at, end - at, end - at, '\t');
    }
    at = end;
  }
  return source;
}

Statement read_pair(const Source& source, Span span, const KeyPath& table) {
  const auto equals = source.shape.find('=', span.begin);
  const auto own = read_toml_key(Span{span.begin, equals}.of(source.text));
  Statement pair{table, table.size(), span};
  pair.key.insert(pair.key.end(), own.begin(), own.end());
  pair.value = Span{skip(source.shape, equals + 1, k_blanks), span.end};
  return pair;
}

std::vector<Statement> read_statements(const Source& source) {
  const auto& shape = source.shape;
  std::vector<Statement> statements;
  KeyPath table;
  for (auto at = skip(shape, 0, k_whitespace); at < shape.size();) {
    const Span span{at, skip_back(shape, find_outside_brackets(shape, at, k_line_ends), k_blanks)};
    if (shape[at] == '[') {
      const Span name{skip(shape, at, "["), skip_back(shape, span.end, "]")};
      table = read_toml_key(name.of(source.text));
      statements.push_back({table, table.size(), span});
    } else {
      statements.push_back(read_pair(source, span, table));
    }
    at = skip(shape, span.end, k_whitespace);
  }
  return statements;
}

std::string spell_toml(const Value& value, const TomlStyle& style) {
  if (value.is_null()) {
    throw util::invalid("TOML has no way to write null.");
  }
  if (value.is_primitive()) {
    return value.is_string() ? spell_string(value.get<std::string>()) : value.dump();
  }
  std::vector<std::string> items;
  for (auto item = value.begin(); item != value.end(); ++item) {
    items.push_back(value.is_object() ? spell_toml_pair({item.key()}, *item, style)
                                      : spell_toml(*item, style));
  }
  if (value.is_array()) {
    return "[" + util::join(items, ", ") + "]";
  }
  return items.empty() ? "{}" : "{ " + util::join(items, ", ") + " }";
}

std::string spell_toml_pair(const KeyPath& key, const Value& value, const TomlStyle& style) {
  return spell_key(key) + style.equals + spell_toml(value, style);
}

std::string spell_toml_section(const KeyPath& key, const Value& object, Header header,
                               const TomlStyle& style) {
  // A table that holds only one other needs no header of its own.
  if (header == Header::table && object.size() == 1 && object.front().is_object()) {
    return spell_toml_section(child_of(key, object.begin().key()), object.front(), header, style);
  }
  const auto name = "[" + spell_key(key) + "]";
  auto text = style.header_indentation + (header == Header::table ? name : "[" + name + "]");
  for (auto member = object.begin(); member != object.end(); ++member) {
    text += style.line_ending + style.pair_indentation;
    text += spell_toml_pair({member.key()}, *member, style);
  }
  return text;
}

} // namespace vi::setup
