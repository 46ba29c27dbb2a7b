#include "evidence/model/tab_state.hpp"

#include <algorithm>

namespace vi::evidence {
namespace {

using resolution::NodeIndex;
using resolution::Outline;

constexpr std::size_t k_most_peers = 8;

} // namespace

NodeIndex outermost_only_in_tab(const Outline& still, NodeIndex node,
                                const NodeTest& is_only_in_tab) {
  while (still[node].parent > 0 && is_only_in_tab(still[node].parent)) {
    node = still[node].parent;
  }
  return node;
}

NodeIndex innermost(const Outline& still, NodeIndex node, const NodeTest& passes) {
  while (node > 0 && !passes(node)) {
    node = still[node].parent;
  }
  return node;
}

std::vector<std::int64_t> peers_of(const Outline& still, NodeIndex root,
                                   const NodeTest& comes_and_goes) {
  auto siblings = children_of(still, std::max(still[root].parent, 0));
  std::ranges::sort(siblings, {}, [&](NodeIndex sibling) { return std::abs(sibling - root); });
  std::vector<std::int64_t> peers;
  for (const auto sibling : siblings) {
    if (peers.size() < k_most_peers && sibling != root && still[sibling].tag == still[root].tag &&
        still[sibling].rendered && comes_and_goes(sibling)) {
      peers.push_back(sibling);
    }
  }
  return peers;
}

bool shows_state(const TabState& state, const resolution::Comparison& comparison,
                 const Anchor& target, const Location& location) {
  const auto pages = comparison.pages();
  const auto& now = pages.after;
  // What shows only under the pointer is hidden in both.
  if (location.anchor &&
      (now[location.anchor->element()].rendered || !pages.before[target.element()].rendered)) {
    return true;
  }
  const auto is_shown = [&](std::int64_t node) {
    const auto found = comparison.locate({.node = node}).anchor;
    return found && now[found->element()].rendered;
  };
  const auto shown = std::ranges::count_if(state.peers, is_shown);
  return state.root == 0 || is_shown(state.root) ||
         (!location.anchor && shown > 0 && 2 * shown >= std::ssize(state.peers));
}

} // namespace vi::evidence
