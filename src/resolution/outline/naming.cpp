#include "resolution/outline/naming.hpp"

#include "resolution/outline/page_text.hpp"
#include "util/text.hpp"

#include <algorithm>
#include <array>
#include <fmt/format.h>
#include <regex>

namespace vi::resolution {
namespace {

constexpr std::size_t k_max_name = 60;
constexpr std::size_t k_max_words = 60;
/// How far into an element its heading is looked for.
constexpr NodeIndex k_heading_reach = 12;
/// How many ancestors may lend their heading.
constexpr int k_context_reach = 4;

using Noun = std::pair<std::string_view, std::string_view>;
constexpr std::array k_nouns{
    Noun{"a", "link"},          Noun{"img", "image"},
    Noun{"svg", "drawing"},     Noun{"p", "paragraph"},
    Noun{"li", "list item"},    Noun{"ul", "list"},
    Noun{"ol", "list"},         Noun{"tr", "row"},
    Noun{"td", "cell"},         Noun{"th", "header cell"},
    Noun{"input", "field"},     Noun{"textarea", "text field"},
    Noun{"select", "dropdown"}, Noun{"nav", "navigation"},
    Noun{"iframe", "frame"},    Noun{"figcaption", "caption"},
    Noun{"body", "page"},       Noun{"blockquote", "quotation"},
};

bool is_letter(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

/// Whether a name can stand in a selector unescaped.
bool is_plain(std::string_view name) {
  const auto fits = [](char c) {
    return is_letter(c) || (c >= '0' && c <= '9') || c == '-' || c == '_';
  };
  return !name.empty() && name.size() <= k_max_name && is_letter(name.front()) &&
         std::ranges::all_of(name, fits);
}

/// Whether a framework numbered the id, which the next render may give to another element.
/// web/probe/dom/selector.ts has the same pattern.
bool is_generated_id(std::string_view id) {
  static const std::regex generated("_r_\\w*_|\\d{3}|\\d[a-z]+\\d|^(radix|headlessui|mui|mat|cdk|"
                                    "ng|react|rc|el-id|reka|bits|melt|"
                                    "ember|downshift|mantine|base-ui|recharts|chakra|ark|pv_id|v|"
                                    "select2|mermaid)([-_][\\w-]*)?\\d",
                                    std::regex::icase);
  return std::regex_search(id.begin(), id.end(), generated);
}

/// Whether just one element has the id, without regard to case, as ids are matched in quirks mode.
bool is_only_id(const Outline& outline, std::string_view id) {
  const auto lower = util::to_lower(id);
  return std::ranges::count_if(outline.nodes, [&](const Node& node) {
           const auto other = attribute_of(node, "id");
           return other && other->size() == id.size() && util::to_lower(*other) == lower;
         }) == 1;
}

std::string step_to(const Outline& outline, NodeIndex node) {
  const auto& own = outline[node];
  if (!is_plain(own.tag)) {
    return fmt::format(":nth-child({})", own.child_number);
  }
  for (auto at = own.parent + 1; at < outline[own.parent].end; at = outline[at].end) {
    if (at != node && outline[at].tag == own.tag) {
      return fmt::format("{}:nth-child({})", own.tag, own.child_number);
    }
  }
  return std::string(own.tag);
}

bool is_heading(const Node& node) {
  return node.tag.size() == 2 && node.tag[0] == 'h' && node.tag[1] >= '1' && node.tag[1] <= '6';
}

std::string_view noun_of(const Node& node) {
  if (is_heading(node)) {
    return "heading";
  }
  const auto* const found = std::ranges::find(k_nouns, node.tag, &Noun::first);
  if (found != k_nouns.end()) {
    return found->second;
  }
  return is_plain(node.tag) ? node.tag : "element";
}

/// Whether an element in `outer` is drawn, and is not in a box of one pixel for screen readers.
bool is_in_sight(const Outline& outline, NodeIndex node, NodeIndex outer) {
  for (auto at = node; at > outer; at = outline[at].parent) {
    const auto& box = outline[at].box;
    if (box.width == 1 && box.height == 1) {
      return false;
    }
  }
  return outline[node].rendered;
}

NodeIndex leading_heading(const Outline& outline, NodeIndex node) {
  const auto end = std::min(outline[node].end, node + k_heading_reach);
  for (auto at = node + 1; at < end; ++at) {
    if (is_heading(outline[at]) && is_in_sight(outline, at, node)) {
      return at;
    }
  }
  return k_no_node;
}

std::string words_of(const Outline& outline, NodeIndex node) {
  for (const auto* name : {"aria-label", "alt", "placeholder"}) {
    if (const auto value = attribute_of(outline[node], name); value && !value->empty()) {
      return std::string(*value);
    }
  }
  const auto heading = leading_heading(outline, node);
  const auto named = heading == k_no_node ? node : heading;
  // What is hidden as a whole has no other words to go by.
  const auto hidden = outline[named].rendered ? PageText::Hidden::left_out : PageText::Hidden::kept;
  return std::string(PageText(outline, named, hidden).of(named));
}

/// Whether the heading is that of the first in a row of cards, and not of what holds them.
bool names_a_peer(const Outline& outline, NodeIndex heading, NodeIndex holder, NodeIndex node) {
  const auto branch_to = [&](NodeIndex inner) {
    while (outline[inner].parent != holder) {
      inner = outline[inner].parent;
    }
    return inner;
  };
  const auto own = branch_to(node);
  const auto other = branch_to(heading);
  return own != other && outline[own].tag == outline[other].tag &&
         leading_heading(outline, own) != k_no_node;
}

/// The heading of the nearest thing around an element that has one, unless that names the element
/// itself.
std::string context_of(const Outline& outline, NodeIndex node) {
  auto above = outline[node].parent;
  for (int level = 0; level < k_context_reach && above > 0; ++level) {
    const auto heading = leading_heading(outline, above);
    if (heading != k_no_node) {
      const bool is_own = holds(outline, node, heading) || holds(outline, heading, node);
      return is_own || names_a_peer(outline, heading, above, node) ? "" : text_of(outline, heading);
    }
    // A page's first heading does not name its navigation.
    above = outline[above].tag == "nav" ? 0 : outline[above].parent;
  }
  return "";
}

} // namespace

std::string selector_of(const Outline& outline, NodeIndex node) {
  std::vector<std::string> steps;
  for (auto at = node;; at = outline[at].parent) {
    const auto& own = outline[at];
    if (at == 0 || own.entry == Entry::frame) {
      steps.emplace_back(is_plain(own.tag) ? own.tag : ":root");
      break;
    }
    if (const auto id = attribute_of(own, "id");
        id && is_plain(*id) && !is_generated_id(*id) && is_only_id(outline, *id)) {
      steps.push_back(fmt::format("#{}", *id));
      break;
    }
    steps.push_back(step_to(outline, at));
    if (own.entry == Entry::shadow) {
      steps.emplace_back(":host");
      break;
    }
  }
  std::reverse(steps.begin(), steps.end());
  return util::join(steps, " > ");
}

std::string label_of(const Outline& outline, NodeIndex node) {
  std::string label(noun_of(outline[node]));
  if (node == 0) {
    return label;
  }
  if (const auto words = words_of(outline, node); !words.empty()) {
    label += " " + util::quote(words, k_max_words);
  }
  if (const auto context = context_of(outline, node); !context.empty()) {
    label += " in " + util::quote(context, k_max_words);
  }
  return label;
}

} // namespace vi::resolution
