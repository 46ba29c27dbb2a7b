#include "resolution/matching/match_siblings.hpp"

#include <algorithm>

namespace vi::resolution::matching {
namespace {

/// Twins are elements with the same gist, a hash of their text and tags. Twins with no text must
/// also be this alike in tag, attributes, style, size and structure.
constexpr float k_twin_least_kind = 0.6F;

/// A key for each sibling, before and after the edit. A key of 0 leaves the sibling out.
using Keys = std::array<std::vector<Hash>, 2>;

/// For each key that is found both before and after, calls `visit` with its unpaired elements, in
/// document order.
template <typename Visit>
void for_each_group(Siblings& siblings, const Keys& keys, Visit visit) {
  std::array<std::vector<std::pair<Hash, NodeIndex>>, 2> sorted;
  for (const auto side : k_sides) {
    for (std::size_t at = 0; at < keys[side].size(); ++at) {
      if (const auto node = siblings.row(side)[at];
          keys[side][at] != 0 && siblings.is_open(side, node)) {
        sorted[side].emplace_back(keys[side][at], node);
      }
    }
    std::ranges::stable_sort(sorted[side]);
  }
  std::array<std::size_t, 2> next{};
  Rows group;
  while (next[before] < sorted[before].size() && next[after] < sorted[after].size()) {
    const auto key = std::min(sorted[before][next[before]].first, sorted[after][next[after]].first);
    for (const auto side : k_sides) {
      group[side].clear();
      for (auto& at = next[side]; at < sorted[side].size() && sorted[side][at].first == key; ++at) {
        group[side].push_back(sorted[side][at].second);
      }
    }
    if (!group[before].empty() && !group[after].empty()) {
      visit(group);
    }
  }
}

/// Each element's gist, combined with the hash `detail` if that is given.
Keys gists(const Siblings& siblings, Hash Facts::*detail = nullptr) {
  Keys keys;
  for (const auto side : k_sides) {
    keys[side].reserve(siblings.row(side).size());
    for (const auto node : siblings.row(side)) {
      const auto& facts = siblings.page(side)[node];
      keys[side].push_back(combine(facts.gist, detail != nullptr ? facts.*detail : 0));
    }
  }
  return keys;
}

/// Mixes into each key the matched sibling just before, or after, its run of twins. If that sibling
/// is unmatched, the key becomes 0. The row's end counts as 1, so pairs are numbered from 2.
Keys with_neighbour(const Siblings& siblings, Keys keys, bool is_previous) {
  for (const auto side : k_sides) {
    const auto& row = siblings.row(side);
    const auto& page = siblings.page(side);
    Hash neighbour = 1;
    NodeIndex last = k_no_node;
    for (std::size_t step = 0; step < row.size(); ++step) {
      const auto at = is_previous ? step : row.size() - 1 - step;
      if (last != k_no_node && page[last].gist != page[row[at]].gist) {
        const auto pair = siblings.pair_of(side, last);
        neighbour = pair == k_no_node ? 0 : static_cast<Hash>(pair) + 2;
      }
      auto& key = keys[side][at];
      key = neighbour == 0 || key == 0 ? 0 : combine(key, neighbour);
      last = row[at];
    }
  }
  return keys;
}

bool are_twins(const Siblings& siblings, NodeIndex earlier, NodeIndex later) {
  return !siblings.page(before).terms_within(earlier).empty() ||
         siblings.likeness.kind(earlier, later) >= k_twin_least_kind;
}

void add_twins(Siblings& siblings, NodeIndex earlier, NodeIndex later, Grade grade) {
  const auto [first, second] = siblings.unwrapped(earlier, later);
  if (are_twins(siblings, first, second)) {
    siblings.add(first, second,
                 siblings.likeness.same_tag(first, second) ? grade : std::max(grade, Grade::weak));
  }
}

void pair_equal_groups(Siblings& siblings, const Keys& keys, Grade grade) {
  for_each_group(siblings, keys, [&](const Rows& group) {
    if (group[before].size() == group[after].size()) {
      for (std::size_t at = 0; at < group[before].size(); ++at) {
        add_twins(siblings, group[before][at], group[after][at], grade);
      }
    }
  });
}

/// If the unpaired elements between two pairs are as many as before, with related tags in the same
/// order, takes them as edited in place, and pairs the unchanged ones by position.
void pair_around_edits(Siblings& siblings) {
  for (const auto& gap : siblings.gaps()) {
    const auto& [earlier, later] = gap.open;
    const auto is_like = [&](NodeIndex first, NodeIndex second) {
      if (siblings.likeness.same_gist(first, second)) {
        return true;
      }
      const auto inner = siblings.unwrapped(first, second);
      return siblings.likeness.related_tags(inner.first, inner.second);
    };
    if (!gap.is_enclosed || !std::ranges::equal(earlier, later, is_like)) {
      continue;
    }
    for (std::size_t at = 0; at < earlier.size(); ++at) {
      if (siblings.likeness.same_gist(earlier[at], later[at])) {
        add_twins(siblings, earlier[at], later[at], Grade::strong);
      }
    }
  }
}

bool is_cell_or_figure(const Page& page, NodeIndex node) {
  const auto& facts = page[node];
  return facts.family == Family::cell || (facts.words == 0 && facts.has_own_text && !facts.is_item);
}

/// How many elements are found just once in each row, and at different places.
std::size_t count_displaced(Siblings& siblings) {
  std::size_t count = 0;
  const auto place_of = [&](Side side, NodeIndex node) {
    return std::ranges::lower_bound(siblings.row(side), node) - siblings.row(side).begin();
  };
  for_each_group(siblings, gists(siblings), [&](const Rows& group) {
    if (group[before].size() == 1 && group[after].size() == 1 &&
        siblings.page(before)[group[before].front()].words > 0 &&
        place_of(before, group[before].front()) != place_of(after, group[after].front())) {
      ++count;
    }
  });
  return count;
}

/// Keeps only the keys of elements with no words. Dividers and the like stay where they are while
/// the things between them change places.
Keys of_blanks(const Siblings& siblings, Keys keys) {
  for (const auto side : k_sides) {
    for (std::size_t at = 0; at < keys[side].size(); ++at) {
      if (siblings.page(side)[siblings.row(side)[at]].words > 0) {
        keys[side][at] = 0;
      }
    }
  }
  return keys;
}

} // namespace

void pair_fields(Siblings& siblings) {
  const auto& earlier = siblings.row(before);
  const auto& later = siblings.row(after);
  const auto is_in_place = [&](NodeIndex first, NodeIndex second) {
    return siblings.likeness.same_tag(first, second) &&
           siblings.pair_of(before, first) == siblings.pair_of(after, second);
  };
  if (!std::ranges::equal(earlier, later, is_in_place)) {
    return;
  }
  // Equal sums mean the same elements, perhaps reordered, so their positions prove nothing.
  Hash balance = 0;
  for (std::size_t at = 0; at < earlier.size(); ++at) {
    balance += siblings.page(before)[earlier[at]].gist - siblings.page(after)[later[at]].gist;
  }
  if (balance == 0 || count_displaced(siblings) > 1) {
    return;
  }
  for (std::size_t at = 0; at < earlier.size(); ++at) {
    const auto first = earlier[at];
    const auto second = later[at];
    const bool has_moved = siblings.landmarks.weight_within(before, first) >= 1 &&
                           siblings.landmarks.votes(first, second).shared == 0;
    if (siblings.pairs.are_open(first, second) && !has_moved &&
        is_cell_or_figure(siblings.page(before), first) &&
        is_cell_or_figure(siblings.page(after), second)) {
      siblings.add(first, second,
                   siblings.likeness.same_gist(first, second) ? Grade::strong : Grade::weak);
    }
  }
}

void pair_identical(Siblings& siblings) {
  for_each_group(siblings, gists(siblings), [&](const Rows& group) {
    if (group[before].size() == 1 && group[after].size() == 1) {
      add_twins(siblings, group[before].front(), group[after].front(), Grade::strong);
    }
  });
}

void pair_twins(Siblings& siblings) {
  const bool kept_length = siblings.row(before).size() == siblings.row(after).size();
  // A twin is known by the sibling before it, as a button is by its heading. If the row starts with
  // a twin, it is known by the sibling after it, as an icon is by its label.
  const auto first_gist = siblings.page(before)[siblings.row(before).front()].gist;
  const bool starts_with_twin = std::ranges::count_if(siblings.row(before), [&](NodeIndex node) {
                                  return siblings.page(before)[node].gist == first_gist;
                                }) > 1;
  for (const auto detail : std::array<Hash Facts::*, 3>{&Facts::markup, &Facts::look, nullptr}) {
    if (!siblings.has_open_on_both_sides()) {
      return;
    }
    const auto keys = gists(siblings, detail);
    if (kept_length) {
      pair_equal_groups(siblings, of_blanks(siblings, keys), Grade::strong);
    }
    const auto with_one_neighbour = with_neighbour(siblings, keys, !starts_with_twin);
    pair_equal_groups(siblings, with_neighbour(siblings, with_one_neighbour, starts_with_twin),
                      Grade::strong);
    pair_equal_groups(siblings, with_one_neighbour, Grade::weak);
    pair_equal_groups(siblings, keys, kept_length ? Grade::strong : Grade::weak);
  }
  pair_around_edits(siblings);
}

void doubt_twins(Siblings& siblings) {
  for (const auto detail : std::array<Hash Facts::*, 2>{&Facts::look, nullptr}) {
    for_each_group(siblings, gists(siblings, detail), [&](const Rows& group) {
      const auto& [earlier, later] = group;
      if (!are_twins(siblings, earlier.front(), later.front())) {
        return;
      }
      for (std::size_t at = 0; at < std::min(earlier.size(), later.size()); ++at) {
        add_twins(siblings, earlier[at], later[at], Grade::doubtful);
      }
      siblings.pairs.add_doubt(earlier, later);
    });
  }
}

} // namespace vi::resolution::matching
