#include "resolution/matching/match_successors.hpp"

#include <algorithm>
#include <tuple>

namespace vi::resolution::matching {
namespace {

/// An element that has kept some of its content needs less of its kind than one that has kept none.
constexpr float k_successor_least_content = 0.3F;
constexpr float k_successor_least_kind = 0.5F;
constexpr float k_least_rewritten_kind = 0.75F;
/// A control, a heading or a picture takes much of its look from where it stands.
constexpr float k_least_standalone_kind = 0.6F;

/// How many later elements of one gist, or of one sort, an element is compared with.
constexpr std::size_t k_max_compared = 24;
/// How far above a landmark the element that holds it is looked for.
constexpr int k_levels_above_landmark = 4;

/// A hash that is equal for related tags.
Hash sort_of(const Facts& facts) {
  return facts.family == Family::other ? facts.tag : static_cast<Hash>(facts.family);
}

/// Whether an element is a thing of its own even as a part of a new block. A mere text is not, and
/// nor is a link in a sentence.
bool stands_alone(const Page& page, NodeIndex node) {
  const auto family = page[node].family;
  return (family == Family::control || family == Family::heading || family == Family::picture) &&
         !page[page.parent(node)].has_own_text;
}

/// The reference of the element, or of one that it merely wraps, such as a link's address.
std::optional<TermId> address_of(const Likeness& likeness, Side side, NodeIndex node) {
  const auto& page = likeness.page(side);
  for (int level = 0; level <= k_levels_above_landmark; ++level, ++node) {
    for (const auto term : page.own_terms(node)) {
      if (likeness.vocabulary()[term].kind == TermKind::reference) {
        return term;
      }
    }
    if (!page.only_wraps(node)) {
      break;
    }
  }
  return std::nullopt;
}

/// Whether both elements have addresses, and those differ. A link with other words, in another
/// place and to another address is another link.
bool have_other_addresses(const Likeness& likeness, NodeIndex earlier, NodeIndex later) {
  const auto former = address_of(likeness, before, earlier);
  const auto present = address_of(likeness, after, later);
  return former && present && former != present;
}

} // namespace

Successors::Successors(const Likeness& likeness, const Landmarks& landmarks, const Pairs& pairs)
    : m_likeness(likeness), m_landmarks(landmarks), m_pairs(pairs) {
  find_parts(before);
  find_parts(after);
  find_lost_passages();
  const auto& page = likeness.page(after);
  for (NodeIndex node = 1; node < page.size(); ++node) {
    if (const auto& part = m_parts[after][node]; part.is_loose && pairs.is_open(after, node)) {
      m_by_gist[page[node].gist].push_back(node);
      if (part.is_whole || (stands_alone(page, node) && !part.is_in_item)) {
        m_by_sort[sort_of(page[node])].push_back(node);
      }
    }
  }
  // Where twins have grown in number, any of them may be the one that came.
  for (NodeIndex node = 1; node < page.size(); ++node) {
    if (m_parts[after][node].is_loose && !pairs.is_open(after, node) &&
        m_by_gist.contains(page[node].gist)) {
      m_paired_twins[page[node].gist].push_back(node);
    }
  }
}

void Successors::find_parts(Side side) {
  const auto& page = m_likeness.page(side);
  auto& parts = m_parts[side];
  parts.assign(page.size(), {.is_loose = true});
  for (auto node = page.size() - 1; node >= 0; --node) {
    const auto earlier = side == before ? node : m_pairs.partner(after, node);
    if (earlier != k_no_node && m_pairs.grade(earlier) != Grade::doubtful) {
      parts[node].is_loose = false;
    }
    if (node > 0 && !parts[node].is_loose) {
      parts[page.parent(node)].is_loose = false;
    }
  }
  for (NodeIndex node = 0; node < page.size(); ++node) {
    auto& part = parts[node];
    const auto parent = page.parent(node);
    part.block = node;
    part.is_whole = true;
    if (node > 0 && parts[parent].is_loose) {
      const bool says_all = page[node].words == page[parent].words;
      part.is_whole = parts[parent].is_whole && says_all;
      part.is_in_item = parts[parent].is_in_item || (page[parent].is_item && !says_all);
      part.block = page[node].is_item && !says_all ? node : parts[parent].block;
    }
  }
}

/// A heading or a text that went together with the text after it is part of a passage, though
/// nothing wraps them. Only its words can show where a passage went.
void Successors::find_lost_passages() {
  const auto& page = m_likeness.page(before);
  auto& parts = m_parts[before];
  const auto is_lost = [&](NodeIndex node, Family family) {
    return parts[node].is_loose && page[node].family == family;
  };
  for (NodeIndex node = 1; node < page.size(); ++node) {
    const auto next = page.end(node);
    if (next < page.end(page.parent(node)) && is_lost(next, Family::prose) &&
        (is_lost(node, Family::heading) || is_lost(node, Family::prose))) {
      parts[node].is_whole = false;
      parts[next].is_whole = false;
    }
  }
}

std::span<const NodeIndex> Successors::nearest(const Index& index, Hash key,
                                               NodeIndex earlier) const {
  const auto found = index.find(key);
  if (found == index.end()) {
    return {};
  }
  const std::span all = found->second;
  const auto place =
      std::int64_t{earlier} * m_likeness.page(after).size() / m_likeness.page(before).size();
  const auto middle = static_cast<std::size_t>(std::ranges::lower_bound(all, place) - all.begin());
  const auto size = std::min(all.size(), k_max_compared);
  return all.subspan(std::min(middle - std::min(middle, size / 2), all.size() - size), size);
}

/// Whether a set has lost one member and gained another. That takes more than one new text to show:
/// a second text, or another address.
bool Successors::is_new_member(NodeIndex earlier, NodeIndex later) const {
  const auto says_several_things = [&](Side side, NodeIndex node) {
    const auto& page = m_likeness.page(side);
    const auto is_address = [&](TermId term) {
      return m_likeness.vocabulary()[term].kind == TermKind::reference;
    };
    return page[node].texts > 1 || std::ranges::any_of(page.terms_within(node), is_address);
  };
  const auto former = m_parts[before][earlier].block;
  const auto present = m_parts[after][later].block;
  return m_likeness.either_is_item(former, present) &&
         m_pairs.partner(before, m_likeness.page(before).parent(former)) ==
             m_likeness.page(after).parent(present) &&
         says_several_things(before, former) && says_several_things(after, present);
}

float Successors::plausibility(NodeIndex earlier, NodeIndex later) const {
  const auto& former = m_parts[before][earlier];
  const auto& present = m_parts[after][later];
  // A removed card's button has not moved to a new card.
  if (!present.is_loose || present.is_in_item || !m_likeness.related_tags(earlier, later)) {
    return 0;
  }
  const auto kind = m_likeness.kind(earlier, later);
  if (kind < k_successor_least_kind) {
    return 0;
  }
  const auto content = m_likeness.either_is_item(earlier, later)
                           ? m_likeness.distinctive_content(earlier, later)
                           : m_likeness.content(earlier, later);
  const bool is_alike = stands_alone(m_likeness.page(before), earlier)
                            ? kind >= k_least_standalone_kind
                            : kind >= k_least_rewritten_kind && present.is_whole;
  const bool may_be_rewritten = former.is_whole && is_alike &&
                                m_likeness.page(before).outline()[earlier].rendered ==
                                    m_likeness.page(after).outline()[later].rendered &&
                                !is_new_member(earlier, later) &&
                                !have_other_addresses(m_likeness, earlier, later);
  return content >= k_successor_least_content || may_be_rewritten ? kind + content : 0;
}

std::vector<NodeIndex> Successors::of(NodeIndex earlier) const {
  if (!m_parts[before][earlier].is_loose || m_parts[before][earlier].is_in_item) {
    return {};
  }
  // Elements with no partner come first, since the others may only have stayed where they were.
  std::vector<std::tuple<bool, float, NodeIndex>> ranked;
  const auto consider = [&](NodeIndex later) {
    if (const auto score = plausibility(earlier, later); score > 0) {
      ranked.emplace_back(!m_pairs.is_open(after, later), -score, later);
    }
  };
  const auto& facts = m_likeness.page(before)[earlier];
  std::ranges::for_each(nearest(m_by_gist, facts.gist, earlier), consider);
  std::ranges::for_each(nearest(m_paired_twins, facts.gist, earlier), consider);
  std::ranges::for_each(nearest(m_by_sort, sort_of(facts), earlier), consider);
  auto holder = m_landmarks.destination_within(earlier);
  for (int level = 0; level <= k_levels_above_landmark && holder > 0; ++level) {
    if (m_pairs.is_open(after, holder)) {
      consider(holder);
    }
    holder = m_likeness.page(after).parent(holder);
  }

  std::ranges::sort(ranked);
  ranked.erase(std::unique(ranked.begin(), ranked.end()), ranked.end());
  std::vector<NodeIndex> found;
  found.reserve(ranked.size());
  for (const auto& [is_paired, score, later] : ranked) {
    found.push_back(later);
  }
  return found;
}

} // namespace vi::resolution::matching
