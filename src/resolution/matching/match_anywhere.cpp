#include "resolution/matching/match_anywhere.hpp"

#include <algorithm>

namespace vi::resolution::matching {
namespace {

// A proposal's rank is its kind, plus these. Kind tells a container from its new wrapper, since
// both hold the same landmarks.
constexpr float k_agreement_weight = 0.8F;
constexpr float k_id_weight = 0.5F;

constexpr float k_least_agreement = 0.4F;
/// About three words that occur nowhere else.
constexpr float k_clear_weight = 3;
constexpr float k_clear_kept = 0.5F;
constexpr float k_strong_agreement = 0.7F;
constexpr float k_strong_kind = 0.6F;

constexpr float k_moved_content = 0.6F;
constexpr float k_marked_moved_content = 0.35F;
constexpr float k_moved_kind = 0.5F;
/// The least kind for an element that has only a class or an attribute to go by.
constexpr float k_namesake_kind = 0.75F;

constexpr float k_level_margin = 0.15F;
constexpr NodeIndex k_level_reach = 8;

/// How many children lead to an element's candidates, and how far above theirs those may be.
constexpr std::size_t k_leading_children = 3;
constexpr int k_levels_climbed = 4;

struct DistantProposal {
  NodeIndex earlier = k_no_node;
  NodeIndex later = k_no_node;
  float rank = 0;
  float kind = 0;
  Votes votes;
};

/// Follows landmarks up both trees. An element's candidates are at or just above the best of its
/// heaviest children's, so each has only a few, however deep or wide the page is.
class Proposer {
public:
  Proposer(const Likeness& likeness, const Landmarks& landmarks, const Pairs& pairs)
      : m_likeness(likeness), m_landmarks(landmarks), m_pairs(pairs),
        m_leads(likeness.page(before).size()) {}

  /// The proposals, the best first.
  std::vector<DistantProposal> proposals() && {
    for (auto node = m_likeness.page(before).size() - 1; node > 0; --node) {
      if (m_pairs.is_open(before, node)) {
        gather_candidates(node);
        propose(node);
      }
    }
    std::ranges::stable_sort(m_proposals, std::greater{}, &DistantProposal::rank);
    return std::move(m_proposals);
  }

private:
  struct Lead {
    /// The innermost candidate with the most agreement, and the one with the best rank.
    NodeIndex tightest = k_no_node;
    NodeIndex best = k_no_node;
  };

  void add_candidate(NodeIndex later) {
    if (later > 0 && std::ranges::find(m_candidates, later) == m_candidates.end()) {
      m_candidates.push_back(later);
    }
  }

  void climb_from(NodeIndex later) {
    for (int level = 0; level <= k_levels_climbed && later > 0; ++level) {
      add_candidate(later);
      later = m_likeness.page(after).parent(later);
    }
  }

  void gather_candidates(NodeIndex node) {
    const auto& page = m_likeness.page(before);
    m_candidates.clear();
    climb_from(m_landmarks.destination(node));
    std::array<std::pair<float, NodeIndex>, k_leading_children> heaviest{};
    for (auto child = node + 1; child < page.end(node); child = page.end(child)) {
      auto& lightest = *std::ranges::min_element(heaviest);
      if (const auto weight = m_landmarks.weight_within(before, child); weight > lightest.first) {
        lightest = {weight, child};
      }
    }
    for (const auto& [weight, child] : heaviest) {
      if (weight > 0) {
        climb_from(m_leads[child].tightest);
        climb_from(m_leads[child].best);
      }
    }
    add_candidate(m_likeness.with_same_id(node));
  }

  void propose(NodeIndex node) {
    float most_agreement = 0;
    float best_rank = 0;
    for (const auto later : m_candidates) {
      const auto votes = m_landmarks.votes(node, later);
      if (votes.agreement > most_agreement) {
        most_agreement = votes.agreement;
        m_leads[node].tightest = later;
      }
      const bool has_id = later == m_likeness.with_same_id(node);
      if ((votes.agreement < k_least_agreement && !has_id) || !m_pairs.is_open(after, later)) {
        continue;
      }
      const auto kind = m_likeness.kind(node, later);
      const auto rank = kind + k_agreement_weight * votes.agreement +
                        (has_id && m_likeness.same_tag(node, later) ? k_id_weight : 0);
      m_proposals.push_back({node, later, rank, kind, votes});
      if (rank > best_rank) {
        best_rank = rank;
        m_leads[node].best = later;
      }
    }
  }

  const Likeness& m_likeness;
  const Landmarks& m_landmarks;
  const Pairs& m_pairs;
  std::vector<Lead> m_leads;
  std::vector<NodeIndex> m_candidates;
  std::vector<DistantProposal> m_proposals;
};

/// Offers each element its best proposal alone. If `judge` gives no grade, both are left for their
/// surroundings to decide, and are not handed to a worse partner.
template <typename Judge>
void settle(const Likeness& likeness, const Landmarks& landmarks, Pairs& pairs, Judge judge) {
  std::vector<bool> earlier_was_offered(likeness.page(before).size());
  std::vector<bool> later_was_offered(likeness.page(after).size());
  for (const auto& proposal : Proposer(likeness, landmarks, pairs).proposals()) {
    if (earlier_was_offered[proposal.earlier] || later_was_offered[proposal.later] ||
        pairs.would_invert(proposal.earlier, proposal.later) ||
        is_wrong_level(likeness, pairs, proposal.earlier, proposal.later)) {
      continue;
    }
    earlier_was_offered[proposal.earlier] = true;
    later_was_offered[proposal.later] = true;
    if (const std::optional<Grade> grade = judge(proposal)) {
      pairs.add(proposal.earlier, proposal.later, *grade);
    }
  }
}

/// For each element, whether it is inside an item that has no partner. A removed card's button has
/// not moved to a new card.
std::vector<bool> inside_open_items(const Page& page, Side side, const Pairs& pairs) {
  std::vector<bool> inside(page.size());
  for (NodeIndex node = 1; node < page.size(); ++node) {
    const auto parent = page.parent(node);
    const bool is_same_item = page[node].is_item && page.only_wraps(parent);
    inside[node] = pairs.partner(side, parent) == k_no_node &&
                   (inside[parent] || (page[parent].is_item && !is_same_item));
  }
  return inside;
}

/// Whether one of two elements only wraps an element that is more like the other. A container that
/// has lost all but one of its children says just what that child does.
bool wraps_a_better(const Likeness& likeness, const Pairs& pairs, NodeIndex earlier,
                    NodeIndex later) {
  if (likeness.page(before)[earlier].shape == likeness.page(after)[later].shape) {
    return false;
  }
  const auto to_beat = likeness.kind(earlier, later);
  for (const auto side : k_sides) {
    const auto& page = likeness.page(side);
    std::array inner{earlier, later};
    for (NodeIndex level = 0; level < k_level_reach && page.only_wraps(inner[side]); ++level) {
      if (pairs.is_open(side, ++inner[side]) && likeness.same_gist(inner[before], inner[after]) &&
          likeness.kind(inner[before], inner[after]) > to_beat) {
        return true;
      }
    }
  }
  return false;
}

} // namespace

bool is_wrong_level(const Likeness& likeness, const Pairs& pairs, NodeIndex earlier,
                    NodeIndex later) {
  if (likeness.same_tag(earlier, later)) {
    return wraps_a_better(likeness, pairs, earlier, later);
  }
  const auto to_beat = likeness.kind(earlier, later) + k_level_margin;
  for (const auto side : k_sides) {
    const auto& page = likeness.page(side);
    const auto node = side == before ? earlier : later;
    const auto is_better = [&](NodeIndex rival) {
      const auto first = side == before ? rival : earlier;
      const auto second = side == before ? later : rival;
      return pairs.is_open(side, rival) && likeness.same_tag(first, second) &&
             likeness.kind(first, second) > to_beat && likeness.content(first, second) > 0;
    };
    if (is_better(page.parent(node))) {
      return true;
    }
    for (auto inner = node + 1; inner < std::min(page.end(node), node + k_level_reach); ++inner) {
      if (is_better(inner)) {
        return true;
      }
    }
  }
  return false;
}

void pair_by_landmarks(const Likeness& likeness, const Landmarks& landmarks, Pairs& pairs) {
  settle(likeness, landmarks, pairs, [&](const DistantProposal& proposal) -> std::optional<Grade> {
    const auto& [earlier, later, rank, kind, votes] = proposal;
    const bool same_tag = likeness.same_tag(earlier, later);
    if (same_tag && likeness.with_same_id(earlier) == later) {
      return Grade::strong;
    }
    if (votes.shared < k_clear_weight || votes.kept < k_clear_kept ||
        !likeness.related_tags(earlier, later)) {
      return std::nullopt;
    }
    const bool is_strong =
        same_tag && votes.agreement >= k_strong_agreement && kind >= k_strong_kind;
    return is_strong ? Grade::strong : Grade::weak;
  });
}

void pair_moved(const Likeness& likeness, const Landmarks& landmarks, Pairs& pairs) {
  const auto& page = likeness.page(before);
  const auto earlier_is_inside = inside_open_items(page, before, pairs);
  const auto later_is_inside = inside_open_items(likeness.page(after), after, pairs);
  const Landmarks leftovers(likeness, pairs);
  settle(likeness, leftovers, pairs, [&](const DistantProposal& proposal) -> std::optional<Grade> {
    const auto earlier = proposal.earlier;
    const auto later = proposal.later;
    const auto shared = landmarks.votes(earlier, later).shared;
    const bool has_landmarks = shared >= k_clear_weight;
    const bool is_boilerplate =
        earlier_is_inside[earlier] && (later_is_inside[later] ? !has_landmarks : shared == 0);
    if (page[earlier].words == 0 || is_boilerplate || proposal.kind < k_moved_kind) {
      return std::nullopt;
    }
    const auto content = likeness.either_is_item(earlier, later)
                             ? likeness.distinctive_content(earlier, later)
                             : likeness.content(earlier, later);
    const auto least = has_landmarks && likeness.same_tag(earlier, later) ? k_marked_moved_content
                                                                          : k_moved_content;
    return content >= least ? std::optional(Grade::weak) : std::nullopt;
  });

  for (NodeIndex earlier = 1; earlier < page.size(); ++earlier) {
    const auto later = likeness.with_same_trait(earlier);
    if (later != k_no_node && pairs.are_open(earlier, later) && !earlier_is_inside[earlier] &&
        !likeness.either_is_item(earlier, later) && likeness.same_tag(earlier, later) &&
        likeness.kind(earlier, later) >= k_namesake_kind && !pairs.would_invert(earlier, later)) {
      pairs.add(earlier, later, Grade::weak);
    }
  }
}

} // namespace vi::resolution::matching
