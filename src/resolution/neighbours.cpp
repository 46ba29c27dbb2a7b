#include "resolution/neighbours.hpp"

#include "resolution/scope.hpp"

namespace vi::resolution {
namespace {

struct Neighbours {
  NodeIndex previous = k_no_node;
  NodeIndex next = k_no_node;
};

/// What holds nothing else stands for the element in it.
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

/// Look-alikes that cannot be told apart have no partners, and may be just as they were.
bool is_doubtful(const Revisions& pages, NodeIndex before) {
  return before != k_no_node && pages.mapping.fate_of(before).outcome == Outcome::ambiguous;
}

Beside change_of(const Scope& page, NodeIndex was, NodeIndex now) {
  const auto former = was == k_no_node ? k_no_node : page.earlier().partner_of(was);
  if (is_doubtful(page.pages, was)) {
    return Beside::same;
  }
  if (is_new(page.later(), now)) {
    return Beside::added;
  }
  if (is_new(page.earlier(), was)) {
    return Beside::removed;
  }
  return former == now ? Beside::same : Beside::moved;
}

} // namespace

Beside change_beside(const Revisions& pages, Pair pair) {
  const Scope page{pages, {0, 0}};
  if (page.later().pair_of(pair.after) != pair) {
    return Beside::same;
  }
  const auto were = neighbours_of(page.earlier(), pair.before);
  const auto are = neighbours_of(page.later(), pair.after);
  const auto after_it = change_of(page, were.next, are.next);
  return after_it == Beside::same ? change_of(page, were.previous, are.previous) : after_it;
}

} // namespace vi::resolution
