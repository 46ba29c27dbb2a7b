#include "resolution/targets/word_targets.hpp"

#include "resolution/changes/content_changes.hpp"
#include "resolution/changes/placement.hpp"
#include "resolution/changes/scope.hpp"
#include "resolution/changes/style_changes.hpp"
#include "resolution/outline/naming.hpp"
#include "resolution/targets/passage.hpp"

#include <algorithm>

namespace vi::resolution {
namespace {

constexpr std::size_t k_max_word_candidates = 8;
/// How many elements up from their own the words are looked for.
constexpr int k_neighbourhood_levels = 2;
/// Words this long do not turn up nearby by chance.
constexpr std::size_t k_distinctive_bytes = 12;

/// The text under `root`, and a run of words in it.
struct Passage {
  const Outline& outline;
  NodeIndex root;
  PageText text;
  std::optional<Span> span;

  Passage(const Outline& page, NodeIndex top, PageText::Hidden hidden)
      : outline(page), root(top), text(page, top, hidden) {}

  /// Words are taken as they are shown, unless they are in something that is not.
  static Passage of(const Outline& page, NodeIndex top, const Anchor& anchor) {
    Passage shown(page, top, PageText::Hidden::left_out);
    if (shown.find(anchor)) {
      return shown;
    }
    Passage whole(page, top, PageText::Hidden::kept);
    whole.find(anchor);
    return whole;
  }

  std::string_view all() const {
    return text.of(root);
  }

  bool find(const Anchor& anchor) {
    const auto words = anchor.words.value_or(Words{});
    const auto holder = text.span_of(anchor.element());
    span = span_of_words(holder.in(text.all()), words);
    if (span) {
      span = Span{holder.begin + span->begin, holder.begin + span->end};
    }
    return span.has_value();
  }

  Anchor anchor_at(Span place) const {
    const auto holder = text.holder_of(place);
    const auto block = std::max(block_of(outline, holder), root);
    return {.kind = annotation::TargetKind::text_range,
            .node = holder,
            .words = words_at(text.all(), place, text.span_of(block))};
  }

  Location located(Outcome outcome, Span place) const {
    return {.outcome = outcome, .anchor = anchor_at(place)};
  }

  Location among(const std::vector<Span>& places) const {
    Location location{.outcome = Outcome::ambiguous};
    for (std::size_t at = 0; at < std::min(places.size(), k_max_word_candidates); ++at) {
      location.candidates.push_back(anchor_at(places[at]));
    }
    return location;
  }

  Location settle(const Occurrences& found, Outcome if_sure) const {
    const bool sure = found.spans.size() == 1 && !found.contested;
    return sure ? located(if_sure, found.spans.front()) : among(found.spans);
  }
};

Passage later_passage(const Revisions& pages, NodeIndex root, const Anchor& before) {
  Passage shown(pages.after, root, PageText::Hidden::left_out);
  Passage whole(pages.after, root, PageText::Hidden::kept);
  const auto exact = before.words.value_or(Words{}).exact;
  const auto has_words = [&](const Passage& passage) {
    return passage.all().find(exact) != std::string_view::npos;
  };
  const bool hidden = !is_shown(pages.after, root) || (!has_words(shown) && has_words(whole));
  return hidden ? std::move(whole) : std::move(shown);
}

/// The words, where they have newly turned up near their element.
std::optional<Location> nearby(const Revisions& pages, const Anchor& before, NodeIndex block) {
  int levels = 0;
  for (auto around = pages.before[block].parent;
       around != k_no_node && levels < k_neighbourhood_levels;
       around = pages.before[around].parent) {
    const auto fate = pages.mapping.fate_of(around);
    if (!is_located(fate.outcome)) {
      continue;
    }
    ++levels;
    const auto earlier = Passage::of(pages.before, around, before);
    if (!earlier.span) {
      break;
    }
    const auto later = later_passage(pages, fate.node, before);
    auto found = same_words(earlier.all(), *earlier.span, later.all());
    // An element that said them before is not where they went.
    std::erase_if(found.spans, [&](Span place) {
      const auto home = block_of(pages.after, later.text.holder_of(place));
      const auto former = pages.mapping.partner_in_before(home);
      return former != k_no_node && holds(pages.before, around, former) &&
             !holds(pages.before, former, block) &&
             earlier.text.of(former).find(place.in(later.all())) != std::string_view::npos;
    });
    if (!found.spans.empty() && (found.in_context || earlier.span->size() >= k_distinctive_bytes)) {
      return later.settle(found, Outcome::recovered);
    }
  }
  return std::nullopt;
}

Location within(const Revisions& pages, const Anchor& before, Pair block, Outcome of_block) {
  const auto earlier = Passage::of(pages.before, block.before, before);
  const auto later = later_passage(pages, block.after, before);
  const auto words = earlier.span.value_or(Span{0, earlier.all().size()});
  const auto found = same_words(earlier.all(), words, later.all());
  if (earlier.span && !found.spans.empty() &&
      (found.in_context || words.size() >= k_distinctive_bytes)) {
    return later.settle(found, found.in_context ? of_block : Outcome::recovered);
  }
  const auto slot = rewritten_words(earlier.all(), words, later.all());
  const auto in_slot = [&](Span place) {
    return !slot || slot->size() == 0 || (place.begin >= slot->begin && place.end <= slot->end);
  };
  if (earlier.span && std::ranges::any_of(found.spans, in_slot)) {
    return later.settle(found, Outcome::recovered);
  }
  if (auto moved = nearby(pages, before, block.before)) {
    return *moved;
  }
  if (later.all().empty() || (slot && slot->size() == 0)) {
    return {.outcome = Outcome::deleted};
  }
  return slot && earlier.span ? later.located(Outcome::recovered, *slot)
                              : later.among({{0, later.all().size()}});
}

void add_once(std::vector<Change>& changes, const Change& change) {
  if (std::ranges::find(changes, change.property, &Change::property) == changes.end()) {
    changes.push_back(change);
  }
}

/// The elements that draw the same character, or for other words the ones that hold them.
std::vector<Pair> drawing_elements(const Passage& earlier, Span was, const Passage& later,
                                   Span now) {
  if (was.in(earlier.all()) != now.in(later.all())) {
    return {{earlier.text.holder_of(was), later.text.holder_of(now)}};
  }
  std::vector<Pair> pairs;
  for (const auto& run : earlier.text.runs_in(was)) {
    const auto letters = trimmed(earlier.all(), run.span);
    const Span same{letters.begin - was.begin + now.begin, letters.end - was.begin + now.begin};
    for (const auto& other : later.text.runs_in(same)) {
      pairs.push_back({run.node, other.node});
    }
  }
  return pairs;
}

} // namespace

Location locate_words(const Revisions& pages, const Anchor& before) {
  const auto block = block_of(pages.before, before.element());
  const auto fate = pages.mapping.fate_of(block);
  if (is_located(fate.outcome)) {
    return within(pages, before, {block, fate.node}, fate.outcome);
  }
  Location doubtful{.outcome = Outcome::ambiguous};
  for (const auto candidate : fate.candidates) {
    const auto there = within(pages, before, {block, candidate}, Outcome::recovered);
    if (there.anchor || !there.candidates.empty()) {
      doubtful.candidates.push_back(there.anchor ? *there.anchor : there.candidates.front());
    }
  }
  if (!doubtful.candidates.empty()) {
    return doubtful;
  }
  return nearby(pages, before, block).value_or(Location{.outcome = Outcome::deleted});
}

std::vector<Change> changes_of_words(const Revisions& pages, const Anchor& before,
                                     const Anchor& after) {
  const Pair block{block_of(pages.before, before.element()),
                   block_of(pages.after, after.element())};
  const auto earlier = Passage::of(pages.before, block.before, before);
  const auto later = Passage::of(pages.after, block.after, after);
  const auto was = earlier.span.value_or(earlier.text.span_of(before.element()));
  const auto now = later.span.value_or(later.text.span_of(after.element()));

  std::vector<Change> changes;
  const bool same_text = was.in(earlier.all()) == now.in(later.all());
  if (!same_text) {
    changes.push_back(text_change(was.in(earlier.all()), now.in(later.all())));
  }
  if (pages.mapping.partner_in_after(block.before) != block.after) {
    changes.push_back({"position", "in " + label_of(pages.before, block.before),
                       "in " + label_of(pages.after, block.after)});
  } else if (same_text && changed_places(earlier.all(), was, later.all(), now)) {
    const auto context = [](const Passage& passage, Span span) {
      const auto words = words_at(passage.all(), span, {0, passage.all().size()});
      return words.prefix.empty() ? "first" : "after: " + words.prefix;
    };
    changes.push_back({"order", context(earlier, was), context(later, now)});
  } else {
    std::ranges::copy(rearrangement_of(pages, block), std::back_inserter(changes));
    if (const auto tag = tag_change(pages, block)) {
      changes.push_back(*tag);
    }
  }
  for (const auto pair : drawing_elements(earlier, was, later, now)) {
    for (const auto& change : lettering_changes(pages, pair)) {
      add_once(changes, change);
    }
  }
  return changes;
}

} // namespace vi::resolution
