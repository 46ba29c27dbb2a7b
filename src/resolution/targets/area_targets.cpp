#include "resolution/targets/area_targets.hpp"

#include "resolution/changes/element_changes.hpp"
#include "resolution/changes/geometry.hpp"
#include "resolution/changes/presence.hpp"
#include "resolution/changes/style_changes.hpp"
#include "resolution/outline/naming.hpp"

#include <algorithm>

namespace vi::resolution {
namespace {

constexpr std::size_t k_max_candidates = 8;

struct Edges {
  double left = 0;
  double top = 0;
  double right = 0;
  double bottom = 0;

  bool overlaps(const Edges& other) const {
    return left < other.right && other.left < right && top < other.bottom && other.top < bottom;
  }
  bool encloses(const Edges& other) const {
    return left <= other.left + 1 && top <= other.top + 1 && right >= other.right - 1 &&
           bottom >= other.bottom - 1;
  }
};

Edges edges_of(const Box& box) {
  return {box.x, box.y, box.x + box.width, box.y + box.height};
}

Edges edges_of(const Outline& outline, const Anchor& anchor) {
  const auto& box = outline[anchor.element()].box;
  const auto area = anchor.area.value_or(Offset{0, 0, box.width, box.height});
  return {box.x + area.x, box.y + area.y, box.x + area.x + area.width,
          box.y + area.y + area.height};
}

Edges edges_around(const Outline& outline, const std::vector<NodeIndex>& nodes) {
  std::optional<Edges> all;
  for (const auto node : nodes) {
    const auto own = edges_of(outline[node].box);
    if (outline[node].rendered) {
      const auto rest = all.value_or(own);
      all = {std::min(rest.left, own.left), std::min(rest.top, own.top),
             std::max(rest.right, own.right), std::max(rest.bottom, own.bottom)};
    }
  }
  return all.value_or(edges_of(outline[nodes.front()].box));
}

std::vector<NodeIndex> enclosed_by(const Anchor& anchor) {
  return {anchor.enclosed.begin(), anchor.enclosed.end()};
}

Anchor area_at(const Outline& outline, NodeIndex node, const Edges& edges) {
  const auto& box = outline[node].box;
  return {.kind = annotation::TargetKind::region,
          .node = node,
          .area = Offset{edges.left - box.x, edges.top - box.y, edges.right - edges.left,
                         edges.bottom - edges.top}};
}

/// The Area around `now`, with the room that it left around what it enclosed before.
Anchor area_around(const Revisions& pages, const Anchor& before, std::vector<NodeIndex> now) {
  const auto& page = pages.after;
  std::ranges::sort(now);
  const auto drawn = edges_of(pages.before, before);
  const auto was = edges_around(pages.before, enclosed_by(before));
  const auto content = edges_around(page, now);
  const Edges edges{content.left - std::max(0.0, was.left - drawn.left),
                    content.top - std::max(0.0, was.top - drawn.top),
                    content.right + std::max(0.0, drawn.right - was.right),
                    content.bottom + std::max(0.0, drawn.bottom - was.bottom)};

  auto container = pages.mapping.partner_in_after(before.element());
  if (container == k_no_node || !holds(page, container, now.front())) {
    container = std::max(page[now.front()].parent, 0);
  }
  while (!holds(page, container, now.back())) {
    container = page[container].parent;
  }
  auto anchor = area_at(page, container, edges);
  for (auto at = container + 1; at < page[container].end;) {
    const auto next = std::ranges::lower_bound(now, at);
    const bool holds_one = next != now.end() && holds(page, at, *next);
    const bool is_new = !holds_one && pages.mapping.partner_in_before(at) == k_no_node &&
                        page[at].rendered && edges.encloses(edges_of(page[at].box));
    if (is_new || (holds_one && *next == at)) {
      anchor.enclosed.push_back(at);
      at = page[at].end;
    } else {
      ++at;
    }
  }
  return anchor;
}

/// Places an Area that encloses nothing. An Area over a gap or a part of one element keeps to
/// whatever begins last above it.
Anchor empty_area_in(const Revisions& pages, const Anchor& before, NodeIndex container) {
  auto edges = edges_of(pages.before, before);
  const auto& was = pages.before[before.element()].box;
  const auto& now = pages.after[container].box;
  double down = now.y - was.y;
  for (const auto child : children_of(pages.before, before.element())) {
    const auto partner = pages.mapping.partner_in_after(child);
    const auto above = edges_of(pages.before[child].box);
    if (pages.before[child].rendered && above.bottom <= edges.bottom &&
        holds(pages.after, container, partner) && pages.after[partner].rendered) {
      down = edges_of(pages.after[partner].box).bottom - above.bottom;
    }
  }
  const double along = now.x - was.x;
  edges = {edges.left + along, edges.top + down, edges.right + along, edges.bottom + down};
  return area_at(pages.after, container, edges);
}

Location locate_empty_area(const Revisions& pages, const Anchor& before) {
  const auto fate = pages.mapping.fate_of(before.element());
  Location location{.outcome = fate.outcome};
  if (is_located(fate.outcome)) {
    location.anchor = empty_area_in(pages, before, fate.node);
    if (is_resized(pages, {before.element(), fate.node})) {
      location.outcome = Outcome::recovered;
    }
  }
  for (const auto candidate : fate.candidates) {
    location.candidates.push_back(empty_area_in(pages, before, candidate));
  }
  return location;
}

/// Which of the later Area's elements an enclosed one is.
NodeIndex counterpart_of(const Revisions& pages, NodeIndex was, const std::set<NodeIndex>& now) {
  const auto fate = pages.mapping.fate_of(was);
  const auto chosen =
      std::ranges::find_if(fate.candidates, [&](NodeIndex node) { return now.contains(node); });
  if (chosen != fate.candidates.end()) {
    return *chosen;
  }
  return is_located(fate.outcome) ? fate.node : k_no_node;
}

/// Whether a difference reaches into the Area. A margin, or a parent's padding, shows beside an
/// element's box.
bool reaches_into(const Outline& outline, NodeIndex node, const Difference& difference,
                  Edges area) {
  constexpr double k_neighbouring_pixels = 48;
  const auto is_margin = [](const Change& change) {
    return change.property == "margin";
  };
  if (std::ranges::any_of(difference.changes, is_margin)) {
    area = {area.left - k_neighbouring_pixels, area.top - k_neighbouring_pixels,
            area.right + k_neighbouring_pixels, area.bottom + k_neighbouring_pixels};
  }
  return node != k_no_node && area.overlaps(edges_of(outline[node].box));
}

/// Whether the element shows an image file that is under review, and is not animated.
bool is_still_picture(const Node& node) {
  return attribute_of(node, "data-vi-still").has_value();
}

/// What changed on the element around the Area, and on those that its edge cuts.
std::vector<Change> changes_at_edge(const Revisions& pages, const Anchor& before,
                                    const Anchor& after) {
  const Pair container{before.element(), after.element()};
  if (pages.mapping.partner_in_after(container.before) != container.after) {
    return before.enclosed.empty() ? changes_of_element(pages, container) : std::vector<Change>{};
  }
  const auto is_inside = [](const Outline& outline, const Anchor& anchor, NodeIndex node) {
    return std::ranges::any_of(enclosed_by(anchor),
                               [&](NodeIndex outer) { return holds(outline, outer, node); });
  };
  auto differences = differences_in({pages, container});
  std::erase_if(differences, [&](const Difference& difference) {
    const auto [was, now] = difference.pair;
    // What stands where the Area's content stood is not in it, if that content went elsewhere.
    const bool reaches =
        reaches_into(pages.before, was, difference, edges_of(pages.before, before)) ||
        (was == k_no_node &&
         reaches_into(pages.after, now, difference, edges_of(pages.after, after)));
    return !reaches || is_inside(pages.before, before, was) || is_inside(pages.after, after, now);
  });
  auto changes = changes_from(pages, differences, container);
  std::erase_if(changes, [&](const Change& change) {
    return !change.on && is_inherited(change.property) &&
           !draws_with(pages.after, container.after, change.property);
  });
  if (is_still_picture(pages.before[container.before]) &&
      is_still_picture(pages.after[container.after])) {
    // Another file may have the same pixels in the Area, so those are left to decide.
    std::erase_if(changes, [](const Change& change) { return change.property == "image"; });
  }
  if (is_replaced(pages.after[container.after]) && is_resized(pages, container)) {
    changes.push_back(size_change(pages, container));
  }
  return changes;
}

} // namespace

Location locate_area(const Revisions& pages, const Anchor& before) {
  if (before.enclosed.empty()) {
    return locate_empty_area(pages, before);
  }
  std::vector<NodeIndex> found;
  std::vector<NodeIndex> candidates;
  bool all_matched = true;
  for (const auto enclosed : enclosed_by(before)) {
    // What a deleted wrapper held may live on.
    for (auto at = enclosed; at < pages.before[enclosed].end;) {
      const auto fate = pages.mapping.fate_of(at);
      all_matched = all_matched && fate.outcome == Outcome::matched;
      if (is_located(fate.outcome)) {
        found.push_back(fate.node);
      } else if (at == enclosed) {
        std::ranges::copy(fate.candidates, std::back_inserter(candidates));
      }
      at = fate.outcome == Outcome::deleted ? at + 1 : pages.before[at].end;
    }
  }
  if (!found.empty()) {
    return {.outcome = all_matched ? Outcome::matched : Outcome::recovered,
            .anchor = area_around(pages, before, found)};
  }
  Location location{.outcome = candidates.empty() ? Outcome::deleted : Outcome::ambiguous};
  std::set<NodeIndex> offered;
  for (const auto candidate : candidates) {
    if (offered.size() < k_max_candidates && offered.insert(candidate).second) {
      location.candidates.push_back(area_around(pages, before, {candidate}));
    }
  }
  return location;
}

std::vector<Change> changes_of_area(const Revisions& pages, const Anchor& before,
                                    const Anchor& after) {
  const auto enclosed = enclosed_by(after);
  std::set<NodeIndex> unclaimed(enclosed.begin(), enclosed.end());
  std::vector<Change> changes;
  const auto earlier = enclosed_by(before);
  for (const auto was : earlier) {
    const auto now = counterpart_of(pages, was, unclaimed);
    if (now == k_no_node) {
      if (!Scope{pages, {0, 0}}.earlier().holds_a_pair(was) ||
          pages.mapping.partner_in_after(was) != k_no_node) {
        changes.push_back(removal(label_of(pages.before, was)));
      }
      continue;
    }
    unclaimed.erase(now);
    for (auto change : changes_of_element(pages, {was, now})) {
      change.on = change.on ? change.on : label_of(pages.after, now);
      changes.push_back(std::move(change));
    }
  }
  for (const auto now : unclaimed) {
    const auto was = pages.mapping.partner_in_before(now);
    const auto unwrapped = [&](NodeIndex outer) {
      return holds(pages.before, outer, was);
    };
    if (std::ranges::none_of(earlier, unwrapped)) {
      changes.push_back(addition(label_of(pages.after, now)));
      continue;
    }
    for (auto change : changes_of_element(pages, {was, now})) {
      change.on = change.on ? change.on : label_of(pages.after, now);
      changes.push_back(std::move(change));
    }
  }
  std::ranges::move(changes_at_edge(pages, before, after), std::back_inserter(changes));
  std::ranges::stable_sort(changes, {}, [](const Change& one) { return one.property == "size"; });
  return changes;
}

} // namespace vi::resolution
