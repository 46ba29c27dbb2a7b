#include "resolution/changes/page_changes.hpp"

#include "resolution/changes/element_changes.hpp"
#include "resolution/changes/placement.hpp"
#include "resolution/outline/naming.hpp"
#include "resolution/outline/page_text.hpp"
#include "util/text.hpp"

#include <algorithm>
#include <map>

namespace vi::resolution {
namespace {

using Kind = PageChangeKind;

constexpr std::size_t k_max_entries = 200;

/// The elements of one outline whose changes are a target's.
class Claims {
public:
  Claims(const Outline& outline, const std::vector<Anchor>& targets)
      : m_outline(outline), m_claimed(outline.nodes.size()) {
    for (const auto& target : targets) {
      if (target.words) {
        m_words.emplace(block_of(outline, target.element()), target.words->exact);
        m_words.emplace(target.element(), target.words->exact);
      }
      // A change to an image is not known to lie outside an Area that is drawn on it.
      if (target.kind != annotation::TargetKind::region || outline[target.element()].tag == "img") {
        claim(target.element());
      }
      for (const auto enclosed : target.enclosed) {
        claim(static_cast<NodeIndex>(enclosed));
      }
    }
  }

  bool has(NodeIndex node) const {
    return node != k_no_node && m_claimed[static_cast<std::size_t>(node)];
  }

  /// Whether an element is a row or a card with a target in it.
  bool is_item_of_one(NodeIndex node) const {
    const auto end = m_outline[node].end;
    return end - node <= k_item_size &&
           std::any_of(m_claimed.begin() + node, m_claimed.begin() + end, std::identity());
  }

  /// Whether an element holds a target and nothing else.
  bool is_wrapper(NodeIndex node) const {
    return m_wrappers.contains(node);
  }

  /// The runs of words that were pointed at in an element.
  std::vector<std::string> words_in(NodeIndex node) const {
    std::vector<std::string> words;
    for (auto at = m_words.lower_bound(node); at != m_words.end() && at->first == node; ++at) {
      words.push_back(at->second);
    }
    return words;
  }

private:
  void claim(NodeIndex node) {
    std::fill(m_claimed.begin() + node, m_claimed.begin() + m_outline[node].end, true);
    while (m_outline[node].parent > 0 && m_outline[node].parent == node - 1 &&
           m_outline[node - 1].end == m_outline[node].end && !has_own_text(m_outline, node - 1)) {
      m_wrappers.insert(--node);
    }
  }

  const Outline& m_outline;
  std::vector<bool> m_claimed;
  std::set<NodeIndex> m_wrappers;
  std::multimap<NodeIndex, std::string> m_words;
};

/// Drops a paragraph's rewording from `difference` only if the words pointed at are part of it.
void leave_out_claimed(const Revisions& pages, const Claims& before, const Claims& after,
                       Difference& difference) {
  const auto words = before.words_in(difference.pair.before);
  if (words.empty() || difference.kind != Kind::changed || difference.pair.after == k_no_node) {
    return;
  }
  const auto text = text_of(pages.after, difference.pair.after);
  const auto survives = [&](const std::string& exact) {
    return text.find(exact) != std::string::npos;
  };
  const auto later_words = after.words_in(difference.pair.after);
  const bool untouched = std::ranges::all_of(words, survives) &&
                         (later_words.empty() || std::ranges::is_permutation(words, later_words));
  std::erase_if(difference.changes, [&](const Change& change) {
    return change.property == "text" ? !untouched : before.has(difference.pair.before);
  });
}

void leave_out_targets(const Revisions& pages, const Claims& before, const Claims& after,
                       std::vector<Difference>& differences) {
  const auto is_claimed = [&](const Difference& difference) {
    const auto [was, now] = difference.pair;
    // A wrapper comes, goes and moves with its target, but a lasting one's styles are its own.
    const bool is_restyled =
        difference.kind == Kind::changed && was != k_no_node && now != k_no_node;
    const bool took_target_along = difference.kind == Kind::removed && before.is_item_of_one(was);
    return before.has(was) || after.has(now) || took_target_along ||
           (!is_restyled && (before.is_wrapper(was) || after.is_wrapper(now)));
  };
  std::set<NodeIndex> with_exchanged_target;
  for (auto& difference : differences) {
    leave_out_claimed(pages, before, after, difference);
    if (difference.exchanged && is_claimed(difference)) {
      with_exchanged_target.insert(pages.after[difference.pair.after].parent);
    }
  }
  std::erase_if(differences, [&](const Difference& difference) {
    if (difference.kind == Kind::changed && difference.pair.after != k_no_node &&
        !before.words_in(difference.pair.before).empty()) {
      return difference.changes.empty();
    }
    return is_claimed(difference) || difference.implied ||
           (difference.exchanged &&
            with_exchanged_target.contains(pages.after[difference.pair.after].parent));
  });
}

void leave_out_styles_of_places(const Revisions& pages, std::vector<Difference>& differences) {
  for (auto& difference : differences) {
    std::erase_if(difference.changes, [&](const Change& change) {
      return follows_place(pages, difference.pair, change);
    });
  }
  std::erase_if(differences, [](const Difference& difference) {
    return difference.kind == Kind::changed && difference.changes.empty();
  });
}

/// Gives one entry to an element that moved, or was resized, and also changed.
void merge_by_element(std::vector<Difference>& differences) {
  std::vector<Difference> merged;
  for (auto& difference : differences) {
    if (merged.empty() || merged.back().pair != difference.pair) {
      merged.push_back(std::move(difference));
      continue;
    }
    auto& entry = merged.back();
    entry.kind = difference.kind == Kind::moved ? Kind::moved : entry.kind;
    std::ranges::move(difference.changes, std::back_inserter(entry.changes));
  }
  differences = std::move(merged);
}

/// An element's selector or, inside a shadow root or a frame, that of the host or frame in the page
/// itself.
std::string selector_in_page(const Outline& page, NodeIndex node) {
  for (auto at = node; at > 0; at = page[at].parent) {
    node = page[at].entry == Entry::none ? node : page[at].parent;
  }
  return selector_of(page, node);
}

std::string selector_for(const Revisions& pages, const Difference& difference) {
  if (difference.kind == Kind::removed) {
    return selector_in_page(pages.before, difference.pair.before);
  }
  return selector_in_page(pages.after, difference.pair.after == k_no_node ? difference.place
                                                                          : difference.pair.after);
}

} // namespace

std::vector<PageChange> changes_of_page(const Revisions& pages, const std::vector<Anchor>& before,
                                        const std::vector<Anchor>& after) {
  auto differences = differences_in({pages, {0, 0}});
  leave_out_targets(pages, Claims(pages.before, before), Claims(pages.after, after), differences);
  leave_out_styles_of_places(pages, differences);
  merge_by_element(differences);
  const auto groups = grouped(pages, differences);

  std::vector<PageChange> entries;
  for (const auto& group : groups) {
    if (entries.size() + 1 == k_max_entries && groups.size() > k_max_entries) {
      const auto rest = util::count_of(groups.size() - entries.size(), "more change");
      entries.push_back(
          {Kind::changed, selector_of(pages.after, 0), "rest of the page", {{"more", "", rest}}});
      break;
    }
    const auto& first = *group.front();
    entries.push_back({first.kind, selector_for(pages, first), label_of_group(pages, group),
                       bounded(first.changes)});
  }
  return entries;
}

} // namespace vi::resolution
