#include "catch.hpp"
#include "provenance/class_search.hpp"
#include "provenance/stamp_judgement.hpp"
#include "provenance/tag_search.hpp"
#include "provenance/word_search.hpp"

#include <map>

namespace vi::provenance {
namespace {

using annotation::Stamp;
using annotation::StampRelation;
using annotation::Traits;
using Lines = std::vector<std::string>;

Stamp named(std::string name) {
  return {.tag = std::move(name)};
}

Stamp element(std::string name, const std::string& text, Lines classes = {}) {
  Traits traits{.classes = classes, .text = text, .words = text};
  traits.lineage = {{.tag = name, .classes = std::move(classes), .text = text, .count = 1}};
  return {.tag = std::move(name), .traits = std::move(traits)};
}

/// The element as the child of another, which has `count` elements.
Stamp inside(Stamp stamp, annotation::Neighbour parent, int index = 0, int count = 1) {
  auto& lineage = stamp.traits.value().lineage;
  lineage.back().index = index;
  lineage.back().count = count;
  lineage.push_back(std::move(parent));
  return stamp;
}

bool confirms(std::string_view source, markup::Position position, Stamp stamp) {
  stamp.line = position.line;
  stamp.column = position.column;
  return judge_stamp(stamp, SourceFile("App.jsx", source)).is_certain;
}

SourceFiles project(const std::map<std::string, std::string>& texts) {
  SourceFiles files;
  for (const auto& [path, text] : texts) {
    files.push_back(std::make_shared<SourceFile>(path, text));
  }
  return files;
}

std::string line_of(const annotation::SourcePlace& place) {
  return place.file + ":" + std::to_string(place.line);
}

Lines searched(const SourceFiles& files, const Stamp& stamp) {
  const auto found = search_tag(files, stamp.tag, stamp.traits.value());
  Lines lines;
  for (const auto& tag : found.tags) {
    lines.push_back((found.is_around ? "around " : "") + line_of(tag.place()));
  }
  return lines;
}

Lines words_at(const SourceFiles& files, const std::string& words, Lines near = {}) {
  Lines lines;
  for (const auto& place :
       search_words(files, {.words = words, .near_words = std::move(near)}, {}).places) {
    lines.push_back(line_of(place));
  }
  return lines;
}

TEST_CASE("A component's columns count UTF-16 units, after any byte order mark") {
  CHECK(confirms("\xef\xbb\xbf<p>", {1, 0}, named("p")));
  CHECK(confirms("a\r\nb\r\n\t🙂é<p>", {3, 4}, named("p")));
  CHECK_FALSE(confirms("a\r\nb\r\n\t🙂é<p>", {3, 3}, named("p")));
}

TEST_CASE("A tag is confirmed only under its whole name") {
  CHECK(confirms("<motion.div>", {1, 0}, named("motion.div")));
  CHECK(confirms("<svelte:element this={tag}>", {1, 0}, named("h2")));
  CHECK(confirms("<linearGradient />", {1, 0}, named("lineargradient")));
  CHECK(confirms("<router-link>", {1, 0}, named("RouterLink")));
  CHECK_FALSE(confirms("<motion.div>", {1, 0}, named("motion")));
  CHECK_FALSE(confirms("<picture>", {1, 0}, named("p")));
  CHECK_FALSE(confirms("<Button>", {1, 0}, named("button")));
  CHECK_FALSE(confirms("</p>", {1, 0}, named("p")));
}

TEST_CASE("A like tag that could not have made the element is not confirmed") {
  CHECK_FALSE(confirms("<li>Item 1</li>", {1, 0}, element("li", "Item 10")));
  CHECK_FALSE(confirms(R"(<li className="a b">)", {1, 0}, element("li", "", {"a"})));
  CHECK_FALSE(confirms(R"(<li id="first">)", {1, 0}, element("li", "")));
}

TEST_CASE("What a tag leaves open does not count against it") {
  CHECK(confirms("<b onClick={() => a > b}>\n Cups: {n}</b>", {1, 0}, element("b", "Cups: 3")));
  CHECK(confirms("<b>Tea &amp; cake</b>", {1, 0}, element("b", "Tea & cake")));
  CHECK(confirms("<b>A long text</b>", {1, 0}, element("b", "A lo…")));
  CHECK(confirms("<input> Label", {1, 0}, element("input", "")));
  CHECK(confirms(R"(<b class="a b-{c} d">)", {1, 0}, element("b", "", {"a", "b-1"})));
  CHECK(confirms(R"(<b className="a" {...rest} />)", {1, 0}, element("b", "", {"z"})));
}

TEST_CASE("Every unfinished tag is read to the end of its text and no further") {
  const std::string source = R"(<a id="x" class='y z' b={{c}} {...d} e=f>text</a><!-- <style>)";
  for (std::size_t length = 2; length <= source.size(); ++length) {
    const auto tags = written_tags(std::string_view(source).substr(0, length), Syntax::markup);
    CHECK(tags.at(0).name == "a");
  }
}

TEST_CASE("A Vue tag is certain only when every other in its file is ruled out") {
  const SourceFile file("Shop.vue", R"(<script>const a = '<p class="x">';</script>
<template><main><!-- <p class="x"> -->
<header><p class="x">{{ one }}</p></header>
<footer><p class="x">{{ two }}</p></footer>
<nav><i v-if="a > b">{{ a }}</i>
<i v-else>{{ b }}</i></nav>
</main></template>)");
  const auto judge = [&](Stamp stamp) {
    stamp.relation = StampRelation::file;
    stamp.adapter = "vue";
    return judge_stamp(stamp, file);
  };
  const auto in_footer = judge(inside(element("p", "2", {"x"}), {.tag = "footer"}));
  CHECK(in_footer.is_certain);
  CHECK(line_of(in_footer.tags.at(0).place()) == "Shop.vue:4");
  const auto either = judge(inside(element("i", "a"), {.tag = "nav"}));
  CHECK_FALSE(either.is_certain);
  CHECK(either.tags.size() == 2);
  CHECK(judge(element("em", "")).tags.empty());
}

TEST_CASE("One search finds a tag in any template language") {
  const auto* expression = GENERATE("{{ cost }}", "<%= cost %>", "<?= $cost ?>", "{{.Cost}}",
                                    "@Model.Cost", "{cost()}", "' . $cost . '", "%s");
  const auto files =
      project({{"a.html", std::string("<b class=\"name\">Tea</b>\n<b class=\"price\">") +
                              expression + "</b>\n<b class=\"price old\">1</b>"}});
  CHECK(searched(files, element("b", "4.50", {"price"})) == Lines{"a.html:2"});
}

TEST_CASE("A search tells like tags apart by their parents, and otherwise gives all of a tie") {
  const auto files = project({{"a.ejs", R"(<ul class="done"><li class="row"><%= a %></li></ul>)"},
                              {"b.ejs", R"(<ul class="open"><li class="row"><%= b %></li></ul>)"},
                              {"c.ejs", R"(<ul class="open"><li class="row"><%= c %></li></ul>)"}});
  const auto row = element("li", "Call", {"row"});
  CHECK(searched(files, inside(row, {.tag = "ul", .classes = {"done"}})) == Lines{"a.ejs:1"});
  CHECK(searched(files, inside(row, {.tag = "ul", .classes = {"open"}})) ==
        Lines{"b.ejs:1", "c.ejs:1"});
}

TEST_CASE("An element whose tag is written nowhere gets that of an ancestor, or nothing") {
  const auto files = project({{"form.html", "\n<form id=\"order\">{{ form }}</form>"}});
  CHECK(searched(files, inside(element("textarea", ""), {.tag = "form", .id = "order"})) ==
        Lines{"around form.html:2"});
  CHECK(searched(files, inside(element("textarea", ""), {.tag = "div"})).empty());
}

TEST_CASE("Words are found as a whole value in data, translations and code") {
  const auto files = project({{"en.json", "{\n\"a\": \"Save all\",\n\"b\": \"Save\"\n}"},
                              {"en.yml", "title: Orders\nempty: Nothing here yet"},
                              {"nav.ts", "const Orders = 1;\nlabel: 'Don\\'t stop',"}});
  CHECK(words_at(files, "Save") == Lines{"en.json:3"});
  CHECK(words_at(files, "Orders") == Lines{"en.yml:1"});
  CHECK(words_at(files, "Don't stop") == Lines{"nav.ts:2"});
  CHECK(words_at(files, "1").empty());
}

TEST_CASE("The words beside an element choose between two places with its words") {
  const auto files =
      project({{"nav.ts", "['Users', 'Chats']"}, {"tabs.ts", "['Users', 'Groups']"}});
  CHECK(words_at(files, "Users") == Lines{"nav.ts:1", "tabs.ts:1"});
  CHECK(words_at(files, "Users", {"Groups"}) == Lines{"tabs.ts:1"});
}

TEST_CASE("A translation's key chooses between two places with its words") {
  const auto files = project({{"en.json", "{\"nav\": \"Orders\",\n\"title\": \"Orders\"}"}});
  const auto found = search_words(files, {.words = "Orders"}, {}, "title");
  REQUIRE(found.places.size() == 1);
  CHECK((found.places.front().line == 2 && found.is_supported));
}

TEST_CASE(
    "Classes are not put down to a branch that was not taken, but to the list that has them") {
  const auto files = project({{"menu.tsx", "\nconst look = 'border flex h-8 p-2 gap-2 text-sm';"}});
  const SourceFile file("nav.tsx",
                        "<a className={isOn ? 'border bg-blue-50 ring-1 shadow' : ''} />");
  const auto found = search_classes(files, {{&file, &file.tags().back()}},
                                    {"border", "flex", "h-8", "p-2", "gap-2", "text-sm"});
  REQUIRE(found.size() == 1);
  CHECK((found[0].file == "menu.tsx" && found[0].line == 2 && found[0].names.size() == 6));
}

TEST_CASE("Classes are given with the line where they are written") {
  const SourceFile file("button.tsx", "const look = { solid: 'bg-primary text-white',\n"
                                      "  plain: 'border text-black' };\n"
                                      "<button className={cn('flex', look[kind])} />");
  const auto found =
      search_classes({}, {{&file, &file.tags().back()}}, {"flex", "bg-primary", "text-white"});
  REQUIRE(found.size() == 2);
  CHECK((found[0].line == 3 && found[0].names == Lines{"flex"}));
  CHECK((found[1].line == 1 && found[1].names == Lines{"bg-primary", "text-white"}));
}

} // namespace
} // namespace vi::provenance
