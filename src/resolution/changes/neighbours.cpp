#include "resolution/changes/neighbours.hpp"

#include "resolution/changes/presence.hpp"
#include "resolution/changes/scope.hpp"
#include "resolution/outline/naming.hpp"

#include <fmt/core.h>

namespace vi::resolution {
namespace {

struct Neighbours {
  NodeIndex previous = k_no_node;
  NodeIndex next = k_no_node;
};

/// The shown siblings on each side of an element. A parent that holds nothing else stands for it.
Neighbours neighbours_of(const Scope::Side& side, NodeIndex node) {
  Neighbours found;
  while (node != 0 && found.previous == k_no_node && found.next == k_no_node) {
    const auto parent = side.paired_parent(node);
    for (const auto item : side.items_in(parent)) {
      if (item < node && is_shown(side.outline, item)) {
        found.previous = item;
      } else if (item > node && found.next == k_no_node && is_shown(side.outline, item)) {
        found.next = item;
      }
    }
    node = parent;
  }
  return found;
}

bool is_new(const Scope::Side& side, NodeIndex node) {
  return node != k_no_node && side.partner_of(node) == k_no_node;
}

/// Whether an element is Ambiguous. Look-alikes that cannot be told apart have no partners, and may
/// be just as they were.
bool is_doubtful(const Revisions& pages, NodeIndex before) {
  return before != k_no_node && pages.mapping.fate_of(before).outcome == Outcome::ambiguous;
}

std::optional<std::string> words_for_neighbour(const Scope& page, NodeIndex was, NodeIndex now,
                                               std::string_view side) {
  const auto former = was == k_no_node ? k_no_node : page.earlier().partner_of(was);
  const auto is_ignored = [&](const Scope::Side& own, NodeIndex node, const Change& change) {
    return is_new(own, node) && page.pages.ignore_filter &&
           page.pages.ignore_filter({own.pair_of(node), own.pair_of(own.paired_parent(node)).after},
                                    change);
  };
  if (is_doubtful(page.pages, was) || is_ignored(page.later(), now, addition()) ||
      is_ignored(page.earlier(), was, removal())) {
    return std::nullopt;
  }
  if (is_new(page.later(), now)) {
    return fmt::format("Added {} it: {}.", side, label_of(page.pages.after, now));
  }
  if (is_new(page.earlier(), was)) {
    return fmt::format("Removed {} it: {}.", side, label_of(page.pages.before, was));
  }
  if (former == now) {
    return std::nullopt;
  }
  return "Something beside it has moved, or been shown or hidden.";
}

/// Whether an element and all in it are Deleted. A wrapper that was only taken off is gone too, but
/// what it held is not.
bool is_wholly_gone(const Revisions& pages, NodeIndex node) {
  for (auto inner = node; inner < pages.before[node].end; ++inner) {
    if (pages.mapping.fate_of(inner).outcome != Outcome::deleted) {
      return false;
    }
  }
  return true;
}

} // namespace

std::optional<std::string> words_for_neighbours(const Revisions& pages, Pair pair) {
  const Scope page{pages, {0, 0}};
  if (page.later().pair_of(pair.after) != pair) {
    return std::nullopt;
  }
  const auto were = neighbours_of(page.earlier(), pair.before);
  const auto are = neighbours_of(page.later(), pair.after);
  const auto after_it = words_for_neighbour(page, were.next, are.next, "after");
  return after_it ? after_it : words_for_neighbour(page, were.previous, are.previous, "before");
}

std::optional<std::string> words_for_surroundings(const Revisions& pages, const Anchor& deleted) {
  const auto& before = pages.before;
  const auto element = deleted.element();
  auto outermost = element;
  while (before[outermost].parent > 0 && is_wholly_gone(pages, before[outermost].parent)) {
    outermost = before[outermost].parent;
  }
  const auto own_words = deleted.words ? deleted.words->exact : text_of(before, element);
  if (!is_wholly_gone(pages, outermost) || text_of(before, outermost) == own_words) {
    return std::nullopt;
  }
  return fmt::format("What was around it is gone too: {}.", label_of(before, outermost));
}

} // namespace vi::resolution
