#include "catch.hpp"
#include "inspected_site.hpp"
#include "resolution/targets/comparison.hpp"
#include "util/text.hpp"

#include "resolution/changes/style_values.hpp"
#include <fmt/core.h>

namespace vi::resolution {
namespace {

using annotation::TargetKind;
using Lines = std::vector<std::string>;

/// Before and after.
using Part = std::pair<std::string, std::string>;

Outline outline_of(const std::vector<Part>& parts, std::string Part::*side) {
  std::string html = "<!doctype html>";
  for (std::size_t at = 0; at < parts.size(); ++at) {
    html += fmt::format("<section id=part{}>{}</section>", at, parts[at].*side);
  }
  browser::InspectedSite site({{"/index.html", html}});
  return read_outline(site.page().outline());
}

/// A page of several parts, each edited in its own way.
struct Edit {
  Outline before;
  Outline after;
  Comparison comparison{before, after};

  explicit Edit(const std::vector<Part>& parts)
      : before(outline_of(parts, &Part::first)), after(outline_of(parts, &Part::second)) {}

  /// The element of the earlier page with this class.
  NodeIndex node(std::string_view name) const {
    const auto found = std::ranges::find_if(
        before.nodes, [&](const Node& one) { return attribute_of(one, "class") == name; });
    REQUIRE(found != before.nodes.end());
    return static_cast<NodeIndex>(found - before.nodes.begin());
  }

  Anchor words(std::string_view name, Words words) const {
    return {.kind = TargetKind::text_range, .node = node(name), .words = std::move(words)};
  }

  /// An Area in an element, from the top of one child to the bottom of another.
  Anchor area(std::initializer_list<std::string_view> names) const {
    Anchor anchor{.kind = TargetKind::region, .node = before[node(*names.begin())].parent};
    for (const auto name : names) {
      anchor.enclosed.push_back(node(name));
    }
    const auto& first = before[node(*names.begin())].box;
    const auto& last = before[node(*std::rbegin(names))].box;
    anchor.area = {0, first.y - before[anchor.element()].box.y, first.width,
                   last.y + last.height - first.y};
    return anchor;
  }

  std::string content_of(const Anchor& anchor) const {
    Lines texts;
    for (const auto inner : anchor.enclosed) {
      texts.push_back(text_of(after, static_cast<NodeIndex>(inner)));
    }
    return anchor.words ? fmt::format("{}[{}]", anchor.words->prefix, anchor.words->exact)
                        : util::join(texts, ", ");
  }

  /// Whether it was found, what it is now, and then the properties that changed.
  Lines answer(const Anchor& target) const {
    const auto location = comparison.locate(target);
    if (!location.anchor) {
      Lines lines{std::string(json::name_of(location.outcome))};
      for (const auto& candidate : location.candidates) {
        lines.push_back(content_of(candidate));
      }
      return lines;
    }
    Lines lines{content_of(*location.anchor)};
    for (const auto& change : comparison.changes(target, *location.anchor)) {
      lines.push_back(change.property);
    }
    return lines;
  }
};

TEST_CASE("words are followed, and only what touches them is a change") {
  const Edit edit({
      {"<p class=kept>Water it weekly and feed it in spring.",
       "<p>Water it weekly and never let it freeze."},
      {"<p class=rewritten>Orders arrive within five days of payment.",
       "<p>Orders arrive overnight, by courier, of payment."},
      {"<p class=cut>This is a really very sturdy pot.", "<p>This is a sturdy pot."},
      {"<p class=twice>Free soil with each fern. Free soil with each palm.",
       "<p>Free soil with each fern. Cheap grit with each palm."},
      {"<p class=bold>Never stand the roots in water.",
       "<p>Never stand <b>the roots</b> in water."},
      {"<p class=swapped>Cut the stem cleanly. Dip it in powder. Then plant it deep.",
       "<p>Dip it in powder. Cut the stem cleanly. Then plant it deep."},
      {"<p class=moved>Moss likes the shade. It needs no feeding at all.<p>Lichen grows on bare "
       "rock.",
       "<p>Moss likes the shade.<p>Lichen grows on bare rock. It needs no feeding at all."},
      {"<p class=doubled>We post on weekdays. Ask about gift wrap. Returns are free.",
       "<p>We post on weekdays. Returns are free. Do: Ask about gift wrap! Do: Ask about gift "
       "wrap!"},
      {"<h2>Pests</h2><p class=gone>Aphids gather under young leaves.", "<h2>Pests</h2>"},
      {"<p class=sentence>Bulbs go in by October. They like deep holes. Mark the spot.",
       "<p>Bulbs go in by October. Dig well down first. Mark the spot."},
      {"<p class=japanese>毎朝たっぷり水をあげてください。",
       "<p>毎朝すこしだけ水をあげてください。"},
  });
  const auto answer = [&](std::string_view name, Words words) {
    return edit.answer(edit.words(name, std::move(words)));
  };

  CHECK(answer("kept", {"weekly"}) == Lines{"Water it [weekly]"});
  CHECK(answer("rewritten", {"within five days"}) ==
        Lines{"Orders arrive [overnight, by courier,]", "text"});
  CHECK(answer("cut", {"really very"}) == Lines{"deleted"});
  CHECK(answer("twice", {"Free soil", "", " with each fern"}) == Lines{"[Free soil]"});
  CHECK(answer("twice", {"Free soil", "each fern. ", " with each palm"}) ==
        Lines{"Free soil with each fern. [Cheap grit]", "text"});
  CHECK(answer("bold", {"the roots"}) == Lines{"Never stand [the roots]", "font-weight"});
  CHECK(answer("bold", {"water"}) == Lines{"Never stand the roots in [water]"});
  CHECK(answer("swapped", {"Dip it in powder."}) == Lines{"[Dip it in powder.]", "order"});
  CHECK(answer("moved", {"It needs no feeding at all."}) ==
        Lines{"Lichen grows on bare rock. [It needs no feeding at all.]", "position"});
  CHECK(answer("doubled", {"Ask about gift wrap"}).size() == 3);
  CHECK(answer("doubled", {"Ask about gift wrap"}).front() == "ambiguous");
  CHECK(answer("gone", {"young leaves"}) == Lines{"deleted"});
  CHECK(answer("sentence", {"deep"}) ==
        Lines{"Bulbs go in by October. [Dig well down first]", "text"});
  CHECK(answer("japanese", {"たっぷり"}) == Lines{"毎朝[すこしだけ]", "text"});
}

TEST_CASE("words claim their paragraph's rewording only if they are part of it") {
  const Edit edit(std::vector<Part>{{"<p class=text>Water it weekly and feed it in spring.",
                                     "<p>Water it weekly and feed it in autumn."}});
  const auto elsewhere = [&](const char* exact) {
    const auto target = edit.words("text", {exact});
    return edit.comparison.page_changes({target}, {edit.comparison.locate(target).anchor.value()});
  };
  CHECK(elsewhere("weekly").size() == 1);
  CHECK(elsewhere("spring").empty());
}

TEST_CASE("a reference to a part of the page is the same under another number") {
  CHECK(is_renumbered(R"x(url("#clip-0"))x", R"x(url("#clip-12"))x"));
  CHECK_FALSE(is_renumbered(R"x(url("#warm"))x", R"x(url("#cool"))x"));
  CHECK_FALSE(is_renumbered(R"x(url("/hero-1.png"))x", R"x(url("/hero-2.png"))x"));
  CHECK_FALSE(is_renumbered(R"x(url("#grain") blur(1px))x", R"x(url("#grain") blur(2px))x"));
}

TEST_CASE("an Area is followed through what it encloses") {
  const Edit edit({
      {"<h2 class=title>Tools</h2><p class=trowel>A trowel<p>Twine",
       "<h1>New this year</h1><h2>Tools</h2><p>A trowel<p>Green twine"},
      {"<h2>Seeds</h2><p class=peas>Sweet peas<p class=beans>Runner beans",
       "<h2>Seeds</h2><p>Sweet peas"},
      {"<h2>Offers</h2><p class=first>Three for two<p class=second>Half price", "<h2>Offers</h2>"},
      {"<p class=top>Clay pots<p class=bottom>Zinc tubs", "<p>Clay pots<p>Oak barrels<p>Zinc tubs"},
      {"<h2 class=spaced style='margin: 0 0 90px'>Hours</h2><p>Nine to five<p>Shut on Sundays",
       "<h2 style='margin: 0 0 20px'>Hours</h2><p>Nine to five<p>Shut on Sundays"},
  });
  CHECK(edit.answer(edit.area({"title", "trowel"})) == Lines{"Tools, A trowel"});
  CHECK(edit.answer(edit.area({"peas", "beans"})) == Lines{"Sweet peas", "presence"});
  CHECK(edit.comparison.locate(edit.area({"peas", "beans"})).outcome == Outcome::recovered);
  CHECK(edit.answer(edit.area({"first", "second"})) == Lines{"deleted"});
  CHECK(edit.answer(edit.area({"top", "bottom"})) ==
        Lines{"Clay pots, Oak barrels, Zinc tubs", "presence"});

  const Anchor gap{.kind = TargetKind::region,
                   .node = edit.before[edit.node("spaced")].parent,
                   .area = Offset{0, 40, 200, 60}};
  CHECK(edit.answer(gap) == Lines{"", "margin"});
}

TEST_CASE("words that went with their neighbour are the edit, not the sentence") {
  const Edit edit(std::vector<Part>{{"<p class=lead>We help everyone sleep better at night.",
                                     "<p>We help everyone rest more at night."}});
  CHECK(edit.answer(edit.words("lead", {"sleep", "We help everyone ", " better at night."})) ==
        Lines{"We help everyone [rest more]", "text"});
}

TEST_CASE("a target can be compared with an element that the person chose") {
  const std::string cards =
      "<div class=one><h3>Fern</h3><b>Buy</b></div><div><h3>Ivy</h3><b>Buy</b></div>";
  const Edit edit(std::vector<Part>{{cards, cards}});
  const auto one = edit.node("one");
  const auto changes = edit.comparison.changes({.node = one}, {.node = edit.after[one].end});
  CHECK(summary_of(changes) == "Text changed");
  CHECK_THROWS_AS(edit.comparison.locate({.node = edit.before.size()}), util::Failure);
}

TEST_CASE("a summary names each topic once, and no page content") {
  CHECK(summary_of({}).empty());
  CHECK(summary_of({{"text", "a", "b"}, {"size"}, {"background-color"}}) ==
        "Text, size and background colour changed");
  CHECK(summary_of({{"margin"}, {"padding", "0px", "4px", "heading"}}) == "Spacing changed");
  CHECK(summary_of({{"visibility", "shown", "hidden"}}) == "Now hidden");
}

} // namespace
} // namespace vi::resolution
