#include "artifact/files/written_rules.hpp"

#include "markup/characters.hpp"
#include "util/text.hpp"

namespace vi::artifact {
namespace {

/// Selectors are limited because nesting multiplies them, so a small file could otherwise fill the
/// memory.
constexpr std::size_t k_max_written_selector_bytes = 4096;
constexpr std::size_t k_max_bytes_of_all_selectors = std::size_t{4} << 20U;
constexpr std::size_t k_max_rules = 20'000;

bool is_markup(const fs::path& file) {
  return markup::is_one_of(file.extension().string(), {".html", ".vue", ".svelte", ".astro"});
}

/// The offset just past the string that opens at `offset`. A string that is not closed ends with
/// its line.
std::size_t end_of_string(std::string_view text, std::size_t offset) {
  const char quote = text[offset++];
  while (offset < text.size() && text[offset] != quote && text[offset] != '\n') {
    offset += text[offset] == '\\' ? 2 : 1;
  }
  return std::min(offset + 1, text.size());
}

std::size_t end_of(std::string_view text, std::string_view terminator, std::size_t from) {
  const auto found = text.find(terminator, from);
  return found == std::string_view::npos ? text.size() : found + terminator.size();
}

std::string nested_in(const std::string& parent, const std::string& selector) {
  if (selector.find('&') == std::string::npos) {
    return parent + ' ' + selector;
  }
  std::string whole;
  for (std::size_t at = 0; at < selector.size() && whole.size() < k_max_written_selector_bytes;
       ++at) {
    whole += selector[at] == '&' ? parent : selector.substr(at, 1);
  }
  return whole;
}

/// Resolves nested selectors. Under a list of parents, it gives both the preprocessors' reading and
/// the browser's.
std::vector<std::string> nested_in(std::vector<std::string> parents,
                                   const std::vector<std::string>& selectors) {
  if (parents.size() > 1) {
    parents.insert(parents.begin(), ":is(" + util::join(parents, ", ") + ")");
  }
  std::vector<std::string> all;
  std::size_t bytes = 0;
  for (const auto& parent : parents) {
    for (std::size_t at = 0; at < selectors.size() && bytes < k_max_written_selector_bytes; ++at) {
      bytes += all.emplace_back(nested_in(parent, selectors[at])).size();
    }
  }
  return all;
}

class RuleScanner {
public:
  RuleScanner(std::string_view text, bool has_line_comments)
      : m_text(text), m_has_line_comments(has_line_comments) {}

  /// Reads the rules from `begin` to `end`. Later calls must be for later parts of the text.
  void scan(std::size_t begin, std::size_t end) {
    const auto css = m_text.substr(0, end);
    m_open.clear();
    m_statement.clear();
    m_parentheses = 0;
    for (auto offset = begin; offset < end && has_room();) {
      offset = step(css, offset);
    }
  }

  std::vector<WrittenRule> take() {
    return std::move(m_rules);
  }

private:
  bool has_room() const {
    return m_rules.size() < k_max_rules && m_selector_bytes < k_max_bytes_of_all_selectors;
  }

  std::size_t step(std::string_view css, std::size_t offset) {
    const char byte = css[offset];
    if (markup::matches_at(css, offset, "/*")) {
      return end_of(css, "*/", offset + 2);
    }
    if (m_has_line_comments && m_parentheses == 0 && markup::matches_at(css, offset, "//")) {
      return markup::skip_to(css, offset, "\n");
    }
    if (byte == '{') {
      open_block();
    } else if (byte == '}' || (byte == ';' && m_parentheses == 0)) {
      end_statement(byte == '}');
    } else if (!m_statement.empty() || !markup::is_space(byte)) {
      return read_piece(css, offset);
    }
    return offset + 1;
  }

  std::size_t read_piece(std::string_view css, std::size_t offset) {
    const char byte = css[offset];
    auto end = offset + 1;
    if (byte == '"' || byte == '\'') {
      end = end_of_string(css, offset);
    } else if (markup::matches_at(css, offset, "#{")) {
      end = end_of(css, "}", offset);
    } else if (byte == '\\') {
      ++end;
    } else if (byte == '(' || byte == ')') {
      m_parentheses = std::max(m_parentheses + (byte == '(' ? 1 : -1), 0);
    }
    if (m_statement.empty()) {
      m_statement_line = line_at(offset);
    }
    m_statement += css.substr(offset, end - offset);
    return end;
  }

  void open_block() {
    const auto prelude = std::exchange(m_statement, {});
    const auto parent = m_open.empty() ? std::nullopt : m_open.back();
    m_parentheses = 0;
    const bool is_at_rule = prelude.starts_with('@');
    if (is_at_rule && !parent) {
      m_open.emplace_back();
      return;
    }
    // The declarations of a nested `@media` are for the selector around it.
    auto selectors = split_selector_list(is_at_rule ? "&" : prelude);
    if (parent) {
      const auto& outer = m_rules[*parent].selectors;
      selectors = is_at_rule ? outer : nested_in(outer, selectors);
    }
    for (const auto& selector : selectors) {
      m_selector_bytes += selector.size() + 1;
    }
    m_open.emplace_back(m_rules.size());
    m_rules.push_back({m_statement_line, std::move(selectors)});
  }

  void end_statement(bool closes_block) {
    auto declaration = std::exchange(m_statement, {});
    m_parentheses = 0;
    const auto rule = m_open.empty() ? std::nullopt : m_open.back();
    if (rule && !declaration.empty()) {
      m_rules[*rule].declarations.push_back(std::move(declaration));
    }
    if (closes_block && !m_open.empty()) {
      m_open.pop_back();
    }
  }

  std::int64_t line_at(std::size_t offset) {
    m_line += std::count(m_text.begin() + m_counted, m_text.begin() + offset, '\n');
    m_counted = offset;
    return m_line;
  }

  std::string_view m_text;
  bool m_has_line_comments;
  std::vector<WrittenRule> m_rules;
  std::size_t m_selector_bytes = 0;
  /// For each open block, its rule. An at-rule outside any rule has none.
  std::vector<std::optional<std::size_t>> m_open;
  std::string m_statement;
  std::int64_t m_statement_line = 1;
  int m_parentheses = 0;
  std::int64_t m_line = 1;
  std::size_t m_counted = 0;
};

/// Scans each `<style>` block. The HTML tokenizer is not used, since it would be misled by the
/// expressions in a component's markup.
void scan_style_blocks(std::string_view text, RuleScanner& scanner) {
  for (auto at = markup::skip_to(text, 0, "<"); at < text.size();
       at = markup::skip_to(text, at, "<")) {
    if (markup::matches_at(text, at, "<!--")) {
      at = end_of(text, "-->", at);
    } else if (markup::matches_at(text, at, "<script")) {
      at = end_of(text, "</script", at);
    } else if (markup::matches_at(text, at, "<style")) {
      const auto begin = end_of(text, ">", at);
      at = std::min(text.find("</style", begin), text.size());
      scanner.scan(begin, at);
    } else {
      ++at;
    }
  }
}

} // namespace

bool may_hold_styles(const fs::path& file) {
  return is_markup(file) || markup::is_one_of(file.extension().string(),
                                              {".css", ".pcss", ".postcss", ".scss", ".less"});
}

std::vector<WrittenRule> written_rules(const fs::path& file, std::string_view text) {
  RuleScanner scanner(text, file.extension() != ".css");
  if (is_markup(file)) {
    scan_style_blocks(text, scanner);
  } else {
    const std::string_view byte_order_mark = "\xEF\xBB\xBF";
    scanner.scan(text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0, text.size());
  }
  return scanner.take();
}

std::vector<std::string> split_selector_list(std::string_view list) {
  std::vector<std::string> selectors;
  std::size_t begin = 0;
  int depth = 0;
  for (std::size_t at = 0; at < list.size(); ++at) {
    const char byte = list[at];
    if (byte == '"' || byte == '\'') {
      at = end_of_string(list, at) - 1;
    } else if (byte == '\\') {
      ++at;
    } else if (byte == '(' || byte == '[') {
      ++depth;
    } else if (byte == ')' || byte == ']') {
      --depth;
    } else if (byte == ',' && depth == 0) {
      selectors.emplace_back(util::trim(list.substr(begin, at - begin)));
      begin = at + 1;
    }
  }
  selectors.emplace_back(util::trim(list.substr(begin)));
  return selectors;
}

} // namespace vi::artifact
