#include "artifact/files/rule_search.hpp"

#include "markup/characters.hpp"
#include "util/text.hpp"

#include <regex>

namespace vi::artifact {
namespace {

/// Selectors are cut to this length, since `std::regex` recurses for each character that it
/// matches.
constexpr std::size_t k_max_selector_bytes = 1000;

/// The selector without quotes, and with one space only where a space means something.
std::string plain_selector(std::string_view selector) {
  constexpr std::string_view k_tight = ">+~,(";
  std::string plain;
  bool after_space = false;
  for (const char byte : selector) {
    if (markup::is_space(byte)) {
      after_space = true;
    } else if (byte != '"' && byte != '\'') {
      const bool keeps_space = after_space && !plain.empty() && byte != ')' &&
                               k_tight.find(byte) == std::string_view::npos &&
                               k_tight.find(plain.back()) == std::string_view::npos;
      plain += keeps_space ? std::string{' ', byte} : std::string{byte};
      after_space = false;
    }
  }
  return plain;
}

std::string served_as_written(const std::string& selector) {
  static const std::regex scope(
      R"(:where\(\.s(velte)?-[\w-]+\)|\.svelte-\w+|\.s-[\w-]{12}\b|\[data-(v|astro-cid)-[\w-]+\])");
  static const std::regex module_class(R"(([.#])_([\w-]+)_[a-z0-9]{1,5}_\d+(?![\w-]))");
  const auto unscoped = std::regex_replace(selector.substr(0, k_max_selector_bytes), scope, "");
  return plain_selector(std::regex_replace(unscoped, module_class, "$1$2"));
}

std::string without_scope_marks(const std::string& selector) {
  static const std::regex mark(
      R"(:(?:global|local|deep|slotted)\b(?:\(((?:[^()]|\([^()]*\))*)\))?)");
  const bool may_have = selector.find(':') != std::string::npos;
  const auto cut = selector.substr(0, k_max_selector_bytes);
  return plain_selector(may_have ? std::regex_replace(cut, mark, "$1") : cut);
}

std::string plain_declaration(std::string_view declaration) {
  auto plain = util::to_lower(declaration);
  std::erase_if(plain,
                [](char byte) { return markup::is_space(byte) || byte == '"' || byte == '\''; });
  return plain;
}

/// Whether a written declaration can be served as `served`. The dev server rewrites a value from a
/// URL, a preprocessor's variable or a binding onwards.
bool can_become(const std::string& written, std::string_view served) {
  auto fixed = std::string::npos;
  for (const std::string_view rewritten : {"url(", "v-bind(", "$", "#{", "@"}) {
    fixed = std::min(fixed, written.find(rewritten));
  }
  if (fixed != std::string::npos) {
    return written.find(':') < fixed && served.starts_with(written.substr(0, fixed));
  }
  constexpr std::string_view k_cut = "…";
  return served.ends_with(k_cut)
             ? written.starts_with(served.substr(0, served.size() - k_cut.size()))
             : written == served;
}

bool declares(const WrittenRule& rule, const std::string& declaration) {
  const auto served = plain_declaration(declaration);
  return std::ranges::any_of(rule.declarations, [&](const auto& written) {
    return can_become(plain_declaration(written), served);
  });
}

bool selects(const WrittenRule& rule, const std::string& selector) {
  return std::ranges::any_of(rule.selectors, [&](const auto& written) {
    return without_scope_marks(written) == selector;
  });
}

} // namespace

std::vector<const WrittenRule*> rules_behind(const std::vector<WrittenRule>& rules,
                                             std::string_view selector_list,
                                             const std::vector<std::string>& declarations) {
  auto selectors = split_selector_list(selector_list);
  std::ranges::transform(selectors, selectors.begin(), served_as_written);
  std::vector<const WrittenRule*> found;
  for (const auto& rule : rules) {
    if (std::ranges::all_of(declarations, [&](const auto& one) { return declares(rule, one); }) &&
        std::ranges::all_of(selectors, [&](const auto& one) { return selects(rule, one); })) {
      found.push_back(&rule);
    }
  }
  return found;
}

} // namespace vi::artifact
