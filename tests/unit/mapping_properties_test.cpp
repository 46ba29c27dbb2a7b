#include "dice.hpp"
#include "fuzz/matching_rules.hpp"
#include "markup_outline.hpp"

#include <fmt/core.h>

namespace vi::resolution {
namespace {

struct Element {
  std::string tag;
  std::string attribute;
  std::string text;
  std::vector<Element> children;
};

/// From few enough tags and words that twins and look-alikes abound.
Element random_element(Dice& dice) {
  return {dice.pick({"div", "div", "span", "p", "li", "a", "td", "h2"}),
          dice.pick({"class='a'", "class='a b'", "look='big'", "href='/buy'",
                     fmt::format("id='e{}'", dice.below(30))}),
          dice.pick({"", "", "fern", "palm", "add to cart", "12", "sale ends on friday",
                     fmt::format("word{}", dice.below(1000))})};
}

Element& any_below(Element& root, Dice& dice) {
  auto* element = &root;
  while (!element->children.empty() && !dice.one_in(4)) {
    element = &element->children[dice.below(element->children.size())];
  }
  return *element;
}

void insert_anywhere(Element& root, Element added, Dice& dice) {
  auto& children = any_below(root, dice).children;
  const auto place = static_cast<std::ptrdiff_t>(dice.below(children.size() + 1));
  children.insert(children.begin() + place, std::move(added));
}

enum class Edit { add, copy, remove, move, wrap, unwrap, reword, retag, restyle, reverse, count };

void edit(Element& root, Edit kind, Dice& dice) {
  auto fresh = random_element(dice);
  auto& siblings = any_below(root, dice).children;
  if (kind == Edit::add || siblings.empty()) {
    insert_anywhere(root, fresh, dice);
    return;
  }
  const auto chosen = siblings.begin() + static_cast<std::ptrdiff_t>(dice.below(siblings.size()));
  const auto old = *chosen;
  switch (kind) {
  case Edit::copy:
    siblings.insert(chosen, old);
    break;
  case Edit::remove:
    siblings.erase(chosen);
    break;
  case Edit::move:
    siblings.erase(chosen);
    insert_anywhere(root, old, dice);
    break;
  case Edit::wrap:
    *chosen = {fresh.tag, fresh.attribute, "", {old}};
    break;
  case Edit::unwrap:
    siblings.insert(siblings.erase(chosen), old.children.begin(), old.children.end());
    break;
  case Edit::reword:
    chosen->text = fresh.text;
    break;
  case Edit::retag:
    chosen->tag = fresh.tag;
    break;
  case Edit::restyle:
    chosen->attribute = fresh.attribute;
    break;
  default:
    std::reverse(siblings.begin(), siblings.end());
  }
}

Element random_page(Dice& dice) {
  Element root{"main", "class='page'"};
  for (auto left = dice.below(50); left > 0; --left) {
    edit(root, dice.one_in(6) ? Edit::copy : Edit::add, dice);
  }
  return root;
}

std::string markup_of(const Element& element) {
  auto markup = fmt::format("<{} {}>{}", element.tag, element.attribute, element.text);
  for (const auto& child : element.children) {
    markup += markup_of(child);
  }
  return markup + "</" + element.tag + ">";
}

TEST_CASE("any page matches itself, with no change", "[property][mapping]") {
  for_many_seeds(200, [](Dice& dice) {
    const auto page = markup_of(random_page(dice));
    CAPTURE(page);
    REQUIRE_NOTHROW(fuzz::check_matches_itself(MarkupOutline(page).outline));
  });
}

TEST_CASE("any edits leave the mapping one to one, and the same each time", "[property][mapping]") {
  for_many_seeds(300, [](Dice& dice) {
    auto page = random_page(dice);
    const auto before = markup_of(page);
    for (auto left = 1 + dice.below(12); left > 0; --left) {
      edit(page, static_cast<Edit>(dice.below(static_cast<std::size_t>(Edit::count))), dice);
    }
    const auto after = markup_of(dice.one_in(10) ? random_page(dice) : page);
    CAPTURE(before, after);
    REQUIRE_NOTHROW(
        fuzz::check_comparison(MarkupOutline(before).outline, MarkupOutline(after).outline));
  });
}

} // namespace
} // namespace vi::resolution
