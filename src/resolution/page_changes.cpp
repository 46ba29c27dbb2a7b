#include "resolution/page_changes.hpp"

#include "resolution/element_changes.hpp"
#include "resolution/naming.hpp"
#include "resolution/page_text.hpp"
#include "util/text.hpp"

#include <algorithm>
#include <map>

namespace vi::resolution {
namespace {

using Kind = PageChange::Kind;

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
      if (target.kind != annotation::TargetKind::region) {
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

  /// Whether it holds a target and nothing else.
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

/// Words claim their paragraph's rewording only if they are part of it.
void leave_out_claimed(const Revisions& pages, const Claims& before, const Claims& after,
                       Finding& finding) {
  const auto words = before.words_in(finding.pair.before);
  if (words.empty() || finding.kind != Kind::changed || finding.pair.after == k_no_node) {
    return;
  }
  const auto text = text_of(pages.after, finding.pair.after);
  const auto survives = [&](const std::string& exact) {
    return text.find(exact) != std::string::npos;
  };
  const auto later_words = after.words_in(finding.pair.after);
  const bool untouched = std::ranges::all_of(words, survives) &&
                         (later_words.empty() || std::ranges::is_permutation(words, later_words));
  std::erase_if(finding.changes, [&](const Change& change) {
    return change.property == "text" ? !untouched : before.has(finding.pair.before);
  });
}

void leave_out_targets(const Revisions& pages, const Claims& before, const Claims& after,
                       std::vector<Finding>& findings) {
  const auto is_claimed = [&](const Finding& finding) {
    const auto [was, now] = finding.pair;
    // A wrapper comes, goes and moves with its target, but a lasting one's styles are its own.
    const bool is_restyled = finding.kind == Kind::changed && was != k_no_node && now != k_no_node;
    return before.has(was) || after.has(now) ||
           (!is_restyled && (before.is_wrapper(was) || after.is_wrapper(now)));
  };
  std::set<NodeIndex> with_exchanged_target;
  for (auto& finding : findings) {
    leave_out_claimed(pages, before, after, finding);
    if (finding.exchanged && is_claimed(finding)) {
      with_exchanged_target.insert(pages.after[finding.pair.after].parent);
    }
  }
  std::erase_if(findings, [&](const Finding& finding) {
    if (finding.kind == Kind::changed && finding.pair.after != k_no_node &&
        !before.words_in(finding.pair.before).empty()) {
      return finding.changes.empty();
    }
    return is_claimed(finding) || finding.implied ||
           (finding.exchanged &&
            with_exchanged_target.contains(pages.after[finding.pair.after].parent));
  });
}

/// An element that moved, or was resized, and also changed has one entry.
void merge_by_element(std::vector<Finding>& findings) {
  std::vector<Finding> merged;
  for (auto& finding : findings) {
    if (merged.empty() || merged.back().pair != finding.pair) {
      merged.push_back(std::move(finding));
      continue;
    }
    auto& entry = merged.back();
    entry.kind = finding.kind == Kind::moved ? Kind::moved : entry.kind;
    std::ranges::move(finding.changes, std::back_inserter(entry.changes));
  }
  findings = std::move(merged);
}

std::string selector_for(const Revisions& pages, const Finding& finding) {
  if (finding.kind == Kind::removed) {
    return selector_of(pages.before, finding.pair.before);
  }
  return selector_of(pages.after,
                     finding.pair.after == k_no_node ? finding.place : finding.pair.after);
}

} // namespace

std::vector<PageChange> changes_of_page(const Revisions& pages, const std::vector<Anchor>& before,
                                        const std::vector<Anchor>& after) {
  auto findings = findings_in({pages, {0, 0}});
  leave_out_targets(pages, Claims(pages.before, before), Claims(pages.after, after), findings);
  merge_by_element(findings);
  const auto groups = grouped(pages, findings);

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
