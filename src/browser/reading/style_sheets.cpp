#include "browser/reading/style_sheets.hpp"

#include "browser/process/message.hpp"
#include "browser/reading/probe.hpp"
#include "util/crypto.hpp"
#include "util/keys.hpp"
#include "util/text.hpp"
#include "util/url.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace vi::browser {
namespace {

constexpr std::size_t k_max_selector_bytes = 200;
constexpr std::size_t k_max_declaration_bytes = 200;
constexpr std::size_t k_most_sheets_digested = 20;
/// A bound on the lines that the probe gives, since the page can forge them.
constexpr std::int64_t k_max_line = 1'000'000'000;

/// web/probe/evidence/cascade.ts mirrors this.
struct WinningRule {
  annotation::StyleRule rule;
  std::string sheet_id;
  /// The rule's line in its sheet, from 0.
  std::optional<std::int64_t> line;
};

void describe(json::Object& object, WinningRule& winning) {
  object.field("selector", winning.rule.selector);
  object.field("declarations", winning.rule.declarations);
  object.field("inherited", winning.rule.inherited);
  object.field("condition", winning.rule.condition);
  object.defaulted("styleSheetId", winning.sheet_id);
  object.field("line", winning.line);
}

} // namespace

StyleSheets::StyleSheets(Tab& tab, std::string own_origin)
    : m_tab(tab), m_own_origin(std::move(own_origin)) {
  m_tab.listen("CSS.styleSheetAdded", [this](const json::Raw& event) {
    const auto header = value_at(event.text, {"header"});
    m_headers[string_at(header, {"styleSheetId"})] = header;
  });
  m_tab.listen("CSS.styleSheetRemoved", [this](const json::Raw& event) {
    m_headers.erase(string_at(event.text, {"styleSheetId"}));
  });
  m_tab.call("DOM.enable");
  m_tab.call("CSS.enable");
  m_tab.call("DOM.getDocument", {R"({"depth":0})"});
}

std::vector<annotation::StyleRule> StyleSheets::rules_of_visited() {
  const auto nodes = nodes_from_probe(m_tab, "styled");
  if (nodes.empty()) {
    return {};
  }
  const auto matched =
      m_tab.call("CSS.getMatchedStylesForNode", {fmt::format(R"({{"nodeId":{}}})", nodes.front())});
  std::vector<annotation::StyleRule> rules;
  for (auto& winning : ask_probe_for<std::vector<WinningRule>>(m_tab, "styles", matched.text)) {
    auto& rule = rules.emplace_back(std::move(winning.rule));
    rule.selector = util::shorten(rule.selector, k_max_selector_bytes);
    if (rule.condition) {
      rule.condition = util::shorten(*rule.condition, k_max_selector_bytes);
    }
    for (auto& declaration : rule.declarations) {
      declaration = util::shorten(declaration, k_max_declaration_bytes);
    }
    if (const auto sheet = place_of(winning.sheet_id)) {
      rule.file = sheet->file;
      // Now and then the browser cannot place a rule in its sheet's text.
      if (winning.line && *winning.line >= 0 && *winning.line <= k_max_line) {
        rule.line = sheet->line + *winning.line;
      }
    }
  }
  return rules;
}

std::optional<std::string> StyleSheets::digest() {
  if (m_headers.size() > k_most_sheets_digested) {
    return std::nullopt;
  }
  // Sorted, since a sheet's id differs from tab to tab.
  std::vector<std::string> sheets;
  for (const auto& id : util::keys_of(m_headers)) {
    const auto place = place_of(id).value_or(Place());
    const auto text =
        m_tab.call("CSS.getStyleSheetText", {R"({"styleSheetId":)" + json::encode(id) + "}"}).text;
    sheets.push_back(util::sha256_hex(fmt::format("{} {} {}", place.file, place.line, text)));
  }
  std::ranges::sort(sheets);
  return util::join(sheets, "");
}

void StyleSheets::force(Forced forced) {
  constexpr std::string_view method = "CSS.forcePseudoState";
  auto all = forced;
  for (const auto& [node, classes] : m_forced) {
    all.try_emplace(node);
  }
  std::vector<std::int64_t> tickets;
  for (const auto& [node, classes] : all) {
    if (classes != m_forced[node]) {
      tickets.push_back(
          m_tab.begin_call(method, {fmt::format(R"({{"nodeId":{},"forcedPseudoClasses":{}}})", node,
                                                json::encode(classes))}));
    }
  }
  m_forced = std::move(forced);
  for (const auto call_id : tickets) {
    m_tab.finish_call(call_id, method);
  }
}

void StyleSheets::force_hover(const std::vector<std::int64_t>& nodes) {
  Forced forced;
  for (const auto node : nodes) {
    forced[node] = {"hover"};
  }
  force(std::move(forced));
}

std::optional<StyleSheets::Place> StyleSheets::place_of(const std::string& sheet_id) {
  if (const auto found = m_headers.find(sheet_id);
      found != m_headers.end() && !m_places.contains(sheet_id)) {
    // A copy, since asking the browser may change the headers.
    m_places[sheet_id] = find_place(std::string(found->second));
  }
  return m_places[sheet_id];
}

std::optional<StyleSheets::Place> StyleSheets::find_place(const std::string& header) {
  const auto says = [&](std::string_view flag) {
    return value_at(header, {flag}) == "true";
  };
  // Once a script has edited a sheet, the browser counts lines in a text of its own making.
  if (says("isMutable")) {
    return std::nullopt;
  }
  const auto url = string_at(header, {"sourceURL"});
  const auto owner = util::parse_integer(value_at(header, {"ownerNode"}));
  const auto written = owner ? ask_probe_about(m_tab, "placeOfSheet", *owner) : "{}";
  const auto module = string_at(written, {"module"});
  if (!module.empty()) {
    // Spell the file as Vite does in a URL. `module` is no URL, so a `#` is part of the name.
    const auto file = module.substr(0, module.find('?'));
    return Place{(file.starts_with('/') ? "/@fs" : "/@fs/") + file};
  }
  // Do not trust every URL: a `sourceURL` comment can name any file, and a constructed sheet is
  // given its document's URL.
  const bool is_named = !url.empty() && !says("hasSourceURL") && !says("isConstructed");
  if (is_named && url.starts_with(m_own_origin + "/")) {
    const auto path = util::without_query(url).substr(m_own_origin.size());
    const auto start = util::parse_integer(value_at(header, {"startLine"}));
    return Place{util::percent_decode(path), start.value_or(0) + 1};
  }
  const auto path = string_at(written, {"path"});
  const auto line = util::parse_integer(value_at(written, {"line"}));
  if (!path.starts_with('/') || !line || *line < 1 || *line > k_max_line) {
    return std::nullopt;
  }
  return Place{util::percent_decode(path), *line};
}

} // namespace vi::browser
