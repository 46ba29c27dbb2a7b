#include "artifact/files/rule_search.hpp"

#include "catch.hpp"

namespace vi::artifact {
namespace {

using Lines = std::vector<std::int64_t>;

Lines lines_of(const fs::path& file, std::string_view text, std::string_view selector,
               const std::string& declaration) {
  const auto rules = written_rules(file, text);
  Lines lines;
  for (const auto* rule : rules_behind(rules, selector, {declaration})) {
    lines.push_back(rule->line);
  }
  return lines;
}

} // namespace

TEST_CASE("A served rule is found by its selector and its declarations", "[rules]") {
  const std::string_view css = R"css(/* .a { color: red } */
.b::after { content: "} .a { color: red }"; background: url(data:x;y) }
h1,
.a>[type='x'] { COLOR : red }
@media (width > 1px) {
  .a { color: blue }
}
.a, .c { color: blue;
  & b { color: green }
  i { @media print { color: green } }
})css";
  CHECK(lines_of("a.css", css, ".a", "color: red").empty());
  CHECK(lines_of("a.css", css, R"(.a > [type="x"])", "color: red") == Lines{3});
  CHECK(lines_of("a.css", css, ".a", "color: blue") == Lines{6, 8});
  CHECK(lines_of("a.css", css, ".a, .c", "color: blue") == Lines{8});
  CHECK(lines_of("a.css", css, ":is(.a, .c) b", "color: green") == Lines{9});
  CHECK(lines_of("a.css", css, ".c i", "color: green") == Lines{10});
  CHECK(lines_of("a.css", css, ".a.c", "color: blue").empty());
  CHECK(lines_of("a.css", css, ".b::after", "background: url(/other)") == Lines{2});
}

TEST_CASE("What a framework does to a rule is undone", "[rules]") {
  const std::string_view component = R"(<script>const a = '<style>p { color: red }</style>'</script>
<p>{a < b}</p>
<style lang="scss">
  // It's a card.
  .card_top { color: $ink;
    &-title { color: v-bind(ink) } }
  p :deep(b), p :global(i:not(.x)) { color: red }
</style>)";
  const auto lines = [&](std::string_view selector) {
    return lines_of("A.vue", component, selector, "color: red");
  };
  CHECK(lines("p").empty());
  CHECK(lines("._card_top_1x2yz_5") == Lines{5});
  CHECK(lines(".card_top-title[data-v-7a7a37b1]") == Lines{6});
  CHECK(lines("p[data-v-7a7a37b1] b") == Lines{7});
  CHECK(lines("p:where(.svelte-1n46o8q) i:not(.x)") == Lines{7});
  CHECK(lines("p.s-mpDPJowZgyLA i:not(.x)") == Lines{7});
  CHECK(lines_of("A.vue", component, ".card_top", "width: 0").empty());
}

TEST_CASE("Broken and deeply nested stylesheets are read to their end", "[rules]") {
  std::string nested;
  for (int depth = 0; depth < 200; ++depth) {
    nested += "& &, b {";
  }
  CHECK(written_rules("a.css", nested).size() == 200);
  CHECK(written_rules("a.css", "} } a { b: \"c\\").size() == 1);
  CHECK(written_rules("a.html", "<style>a { /* </style><style").size() == 1);
}

TEST_CASE("Nesting cannot make gigabytes of selectors from a small file", "[rules]") {
  std::string nested;
  for (int depth = 0; depth < 5000; ++depth) {
    nested += ".a-long-name {";
  }
  std::size_t bytes = 0;
  for (const auto& rule : written_rules("a.css", nested)) {
    bytes += rule.selectors.at(0).size();
  }
  CHECK(bytes < 5'000'000);
}

} // namespace vi::artifact
