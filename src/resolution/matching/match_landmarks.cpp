#include "resolution/matching/match_landmarks.hpp"

#include <algorithm>
#include <numeric>

namespace vi::resolution::matching {
namespace {

// The weights of landmarks, where a word weighs 1.
constexpr float k_figure_landmark_weight = 0.25F;
constexpr float k_reference_landmark_weight = 2;
/// A subtree that is unique only as a whole earns this for each word, up to the limit.
constexpr float k_subtree_word_weight = 0.75F;
constexpr float k_max_subtree_weight = 4;
/// Beyond so many landmarks, an even sample of them votes.
constexpr std::size_t k_max_voters = 96;

float weight_as_landmark(const Term& term) {
  if (term.kind == TermKind::word) {
    return 1;
  }
  return term.kind == TermKind::figure ? k_figure_landmark_weight : k_reference_landmark_weight;
}

/// The one element of each page that has something, or that there is none or several.
struct Owners {
  static constexpr NodeIndex k_several = -2;
  std::array<NodeIndex, 2> of{k_no_node, k_no_node};

  void add(Side side, NodeIndex node) {
    of[side] = of[side] == k_no_node ? node : k_several;
  }
  bool is_landmark() const {
    return of[before] >= 0 && of[after] >= 0;
  }
};

} // namespace

Landmarks::Landmarks(const Likeness& likeness, const Pairs& pairs)
    : m_pages{&likeness.page(before), &likeness.page(after)} {
  for (const auto side : k_sides) {
    m_unique[side].resize(m_pages[side]->size() + 1);
    m_surviving[side].resize(m_pages[side]->size() + 1);
  }
  add_terms(likeness, pairs);
  add_subtrees(pairs);
  index();
}

void Landmarks::add_terms(const Likeness& likeness, const Pairs& pairs) {
  std::vector<Owners> owners(likeness.vocabulary().size());
  const auto for_each_term = [&](Side side, auto visit) {
    for (NodeIndex node = 0; node < m_pages[side]->size(); ++node) {
      if (pairs.is_open(side, node)) {
        for (const auto term : m_pages[side]->own_terms(node)) {
          visit(node, term);
        }
      }
    }
  };
  for (const auto side : k_sides) {
    for_each_term(side, [&](NodeIndex node, TermId term) { owners[term].add(side, node); });
  }
  for (const auto side : k_sides) {
    for_each_term(side, [&](NodeIndex node, TermId term) {
      const auto& owner = owners[term];
      if (owner.of[side] != node || owner.of[other(side)] == Owners::k_several) {
        return;
      }
      const auto weight = weight_as_landmark(likeness.vocabulary()[term]);
      m_unique[side][node + 1] += weight;
      if (side == after || !owner.is_landmark()) {
        return;
      }
      if (m_landmarks.empty() || m_landmarks.back().earlier != node ||
          m_landmarks.back().later != owner.of[after]) {
        m_landmarks.push_back({node, owner.of[after], 0});
      }
      m_landmarks.back().weight += weight;
    });
  }
}

void Landmarks::add_subtrees(const Pairs& pairs) {
  const auto& earlier = *m_pages[before];
  Numbering numbering;
  std::vector<Owners> owners;
  std::vector<NodeIndex> twins(earlier.size(), k_no_node);
  for (const auto side : k_sides) {
    const auto& page = *m_pages[side];
    for (NodeIndex node = 0; node < page.size(); ++node) {
      const bool repeats_child = page[node].is_plain_wrapper && page.only_wraps(node);
      if (pairs.is_open(side, node) && page[node].words > 0 && !repeats_child) {
        const auto number = numbering.number_of(page[node].gist);
        owners.resize(std::max<std::size_t>(owners.size(), number + 1));
        owners[number].add(side, node);
      }
    }
  }
  for (const auto& owner : owners) {
    if (owner.is_landmark()) {
      twins[owner.of[before]] = owner.of[after];
    }
  }

  std::vector<float> held(earlier.size());
  for (const auto& landmark : m_landmarks) {
    held[landmark.earlier] += landmark.weight;
  }
  const auto term_count = std::ssize(m_landmarks);
  for (auto node = earlier.size() - 1; node > 0; --node) {
    const auto due = std::min(k_max_subtree_weight,
                              k_subtree_word_weight * static_cast<float>(earlier[node].words));
    if (twins[node] != k_no_node && held[node] < due) {
      m_landmarks.push_back({node, twins[node], due - held[node]});
      m_unique[before][node + 1] += due - held[node];
      m_unique[after][twins[node] + 1] += due - held[node];
      held[node] = due;
    }
    held[earlier.parent(node)] += held[node];
  }
  const auto middle = m_landmarks.begin() + term_count;
  std::reverse(middle, m_landmarks.end());
  std::inplace_merge(m_landmarks.begin(), middle, m_landmarks.end(),
                     [](const auto& one, const auto& next) { return one.earlier < next.earlier; });
}

void Landmarks::index() {
  m_starts.resize(m_pages[before]->size() + 1);
  for (const auto& landmark : m_landmarks) {
    ++m_starts[landmark.earlier + 1];
    m_surviving[before][landmark.earlier + 1] += landmark.weight;
    m_surviving[after][landmark.later + 1] += landmark.weight;
  }
  const auto accumulate = [](auto& each) {
    std::partial_sum(each.begin(), each.end(), each.begin());
  };
  accumulate(m_starts);
  for (const auto side : k_sides) {
    accumulate(m_surviving[side]);
    accumulate(m_unique[side]);
  }
}

float Landmarks::within(const Sums& sums, Side side, NodeIndex node) const {
  return static_cast<float>(sums[side][m_pages[side]->end(node)] - sums[side][node]);
}

float Landmarks::weight_within(Side side, NodeIndex node) const {
  return within(m_surviving, side, node);
}

NodeIndex Landmarks::heaviest_of(std::size_t first, std::size_t last) const {
  Landmark heaviest;
  for (auto at = first; at < last; ++at) {
    if (m_landmarks[at].weight > heaviest.weight) {
      heaviest = m_landmarks[at];
    }
  }
  return heaviest.later;
}

NodeIndex Landmarks::destination(NodeIndex earlier) const {
  return heaviest_of(m_starts[earlier], m_starts[earlier + 1]);
}

NodeIndex Landmarks::destination_within(NodeIndex earlier) const {
  const std::size_t first = m_starts[earlier];
  const std::size_t last = m_starts[m_pages[before]->end(earlier)];
  return heaviest_of(first, std::min(last, first + k_max_voters));
}

Votes Landmarks::votes(NodeIndex earlier, NodeIndex later) const {
  const std::size_t first = m_starts[earlier];
  const std::size_t last = m_starts[m_pages[before]->end(earlier)];
  const auto later_end = m_pages[after]->end(later);
  const auto stride = (last - first) / k_max_voters + 1;
  float asked = 0;
  float agreed = 0;
  for (auto at = first; at < last; at += stride) {
    const auto& landmark = m_landmarks[at];
    asked += landmark.weight;
    agreed += landmark.later >= later && landmark.later < later_end ? landmark.weight : 0;
  }
  if (agreed == 0) {
    return {};
  }
  const auto in_earlier = weight_within(before, earlier);
  const auto in_later = weight_within(after, later);
  const auto shared = std::min(in_earlier * agreed / asked, in_later);
  const auto unique = std::min(within(m_unique, before, earlier), within(m_unique, after, later));
  return {shared, 2 * shared / (in_earlier + in_later), shared / unique};
}

} // namespace vi::resolution::matching
