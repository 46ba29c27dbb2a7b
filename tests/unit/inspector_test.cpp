#include "catch.hpp"
#include "inspected_site.hpp"
#include "resolution/outline/outline.hpp"
#include "util/text.hpp"

#include <fmt/core.h>

#include <cmath>

namespace vi::browser {
namespace {

using annotation::TargetKind;
using Files = std::map<std::string, std::string>;
using Lines = std::vector<std::string>;
using Size = std::pair<int, int>;

Files page_of(const std::string& html) {
  return {{"/index.html", "<!doctype html>" + html}};
}

std::string text_at(Inspector& inspector, const std::string& selector) {
  return text_of(resolution::read_outline(inspector.outline()), inspector.find(selector).element());
}

Lines styles_at(Inspector& inspector, const std::string& selector) {
  Lines lines;
  KnownStyles known;
  for (const auto& rule : inspector.styles(inspector.find(selector), known)) {
    lines.push_back(fmt::format("{}:{} {}{} {{{}}}", rule.file.value_or(""), rule.line.value_or(0),
                                rule.inherited ? "^" : "", rule.selector,
                                util::join(rule.declarations, "; ")));
  }
  return lines;
}

/// From a baseline JPEG's frame header.
Size size_of(const std::optional<std::string>& picture) {
  const auto jpeg = picture.value_or("");
  const auto header = jpeg.find("\xff\xc0");
  REQUIRE(header != std::string::npos);
  const auto number = [&](std::size_t at) {
    return static_cast<unsigned char>(jpeg.at(header + at)) * 256 +
           static_cast<unsigned char>(jpeg.at(header + at + 1));
  };
  return {number(7), number(5)};
}

std::optional<std::string> picture_at(Inspector& inspector, const std::string& selector) {
  return inspector.picture(inspector.find(selector), Inspector::Marking::outlined, {});
}

TEST_CASE("A page settles, and reads the same on every load", "[inspector]") {
  InspectedSite site(page_of(R"(
    <style>@keyframes spin { to { rotate: 1turn } } @keyframes rise { from { opacity: 0 } }</style>
    <p id="splash">Loading</p><p id="dice"></p><p id="slide">0</p><p id="count"></p>
    <p style="animation: spin 1s infinite">Spinning</p>
    <p id="rising" style="animation: rise 60s 60s both">Rising</p>
    <p id="observed" style="margin-top: 4000px">Unseen</p><p id="heard">Unseen</p>
    <script>
      setTimeout(() => { splash.textContent = 'Ready'; }, 1500);
      setTimeout(() => { location.href = '/elsewhere.html'; }, 2000);
      setInterval(() => { slide.textContent++; }, 700);
      dice.textContent = Math.random();
      const start = performance.now();
      requestAnimationFrame(function tick(now) {
        count.textContent = Math.round(Math.min(1, (now - start) / 2000) * 500);
        requestAnimationFrame(tick);
      });
      new IntersectionObserver(([{ isIntersecting }]) => {
        observed.textContent = isIntersecting ? 'Seen' : 'Unseen';
      }).observe(observed);
      addEventListener('scroll', () => {
        if (heard.getBoundingClientRect().top < innerHeight) heard.textContent = 'Seen';
      });
    </script>)"));
  auto& page = site.page();
  CHECK(text_at(page, "#splash") == "Ready");
  CHECK(text_at(page, "#count") == "500");
  CHECK(text_at(page, "#observed") == "Seen");
  CHECK(text_at(page, "#heard") == "Seen");
  CHECK(page.can_show(page.find("#rising")));
  CHECK(page.outline() == site.page().outline());
}

TEST_CASE("A still reads as its page does, and runs nothing", "[inspector]") {
  auto files = page_of(R"(<link rel="stylesheet" href="a.css"><h1>Title</h1>
    <p id="runs">0</p><div id="host"></div>
    <img loading="lazy" src="leaf.svg" style="margin-top: 9000px">
    <script>runs.textContent++; host.attachShadow({mode: 'open'}).innerHTML = '<b>Shadow</b>'</script>
    <iframe src="inner.html"></iframe>)");
  files["/a.css"] =
      "h1 { color: green; animation: spin 1s infinite } @keyframes spin { to { rotate: 1turn } }";
  files["/inner.html"] =
      "<!doctype html>\n<button>Framed</button><script>parent.runs.append('!')</script>";
  files["/leaf.svg"] = R"(<svg xmlns="http://www.w3.org/2000/svg" width="30" height="20"/>)";
  InspectedSite site(files);
  auto& page = site.page();
  CHECK(page.resources() == Lines{"/a.css", "/inner.html", "/leaf.svg"});
  auto& still = site.drawn(page.still());
  CHECK(text_at(still, "#runs") == "1!");
  CHECK(still.outline() == page.outline());
  const auto framed = still.describe(still.find("iframe >>> button"));
  REQUIRE(framed.stamp);
  CHECK(framed.stamp.value_or(annotation::Stamp{}).document == "/inner.html");
  CHECK(framed.stamp.value_or(annotation::Stamp{}).line == 2);
}

TEST_CASE("A forged still runs no script", "[inspector]") {
  auto files = page_of("<p>Real</p>");
  files["/run.js"] = "top.document.querySelector('p').append(' ran')";
  files["/run.html"] = "<script src='run.js'></script>";
  InspectedSite site(files);
  const std::string forged = R"js({"path":"/","base":"/","documents":[],"children":[
    {"tag":"html","children":[{"tag":"head"},{"tag":"body","children":[
      {"tag":"p","children":["Still"]},
      {"tag":"SCRIPT","attributes":[["src","/run.js"]]},
      {"tag":"script","children":["document.querySelector('p').append(' ran')"]},
      {"tag":"img","attributes":[["src","/none"],["OnError","this.parentNode.firstChild.append(' ran')"]]},
      {"tag":"iframe","attributes":[["src","/run.html"]]},
      {"tag":"iframe","attributes":[["src","javascript:parent.document.body.firstChild.append(' ran')"]],
       "frame":{"path":"/","base":"/","children":[]}},
      {"tag":"object","attributes":[["data","/run.html"]]},
      {"tag":"meta","attributes":[["http-equiv","refresh"],["content","0;/run.html"]]}]}]}]})js";
  auto& still = site.drawn(R"({"page":)" + json::encode(forged) + "}");
  CHECK(picture_at(still, "p"));
  CHECK(text_at(still, "p") == "Still");
  CHECK_THROWS_WITH(site.drawn("{}"), ContainsSubstring("Reading the page failed"));
}

TEST_CASE("A target is described, and found again from its description", "[inspector]") {
  InspectedSite site(page_of(R"(<body style="margin: 0">
    <article><h2>Fern</h2><button>Buy</button></article>
    <article style="margin: 3000px 0"><h2>Ivy</h2>
      <button>Buy</button><p>Water it, then <b>water</b> it again.</p></article>)"));
  auto& inspector = site.either(GENERATE(false, true));
  const auto button = inspector.find("article + article button");
  const auto pointed = inspector.describe(button);
  CHECK(put_in_words(pointed.description) == R"(button "Buy" in "Ivy" (2 of 2 alike))");
  CHECK(pointed.stamp.value_or(annotation::Stamp{}).line == 4);
  const auto& box = pointed.target.rendered_grounding.bounding_box;
  CHECK(std::abs(box.y + box.height / 2 - 400) <= 1);
  CHECK(inspector.find(pointed).value_or(resolution::Anchor{}).node == button.node);

  auto words = inspector.find("p");
  words.kind = TargetKind::text_range;
  words.words = {.exact = "it", .prefix = "then water ", .suffix = " again."};
  const auto quoted = inspector.describe(words);
  CHECK(quoted.target.rendered_grounding.text_evidence.value_or(annotation::TextEvidence{})
            .start_offset == 21);
  const auto found = inspector.find(quoted).value_or(resolution::Anchor{});
  CHECK(found.words.value_or(resolution::Words{}).prefix == "Water it, then water ");

  auto area = inspector.find("article + article");
  area.kind = TargetKind::region;
  area.enclosed = {button.node};
  const auto boxed = inspector.describe(area);
  CHECK(boxed.enclosed_count == 1);
  CHECK(boxed.target.rendered_grounding.bounding_box.width < 100);
  CHECK(inspector.find(boxed).value_or(resolution::Anchor{}).enclosed == area.enclosed);

  auto vague = pointed;
  vague.target.rendered_grounding.selectors = Lines{"button"};
  CHECK_FALSE(inspector.find(vague));
  CHECK_THROWS_WITH(inspector.find("button"), ContainsSubstring("matches 2 elements"));
  CHECK_THROWS_WITH(inspector.find("table"), ContainsSubstring("matches no element"));
  CHECK_THROWS_WITH(inspector.find("p["), ContainsSubstring("not a valid CSS selector"));
  CHECK_THROWS_WITH(inspector.find("head"), ContainsSubstring("not drawn"));
}

TEST_CASE("What shows, or would under the pointer, has a picture", "[inspector]") {
  InspectedSite site(page_of(R"(<style>
      nav ul { opacity: 0; visibility: hidden; transition: 9s } nav:hover ul { opacity: 1; visibility: visible }
    </style>
    <nav>Menu<ul><li>Item</ul></nav><dialog><a>Closed</a></dialog>
    <div style="position: fixed; inset: 0; opacity: 0; pointer-events: none"><i>Faded</i></div>
    <div style="position: fixed; left: 100%"><u>Drawer</u></div>
    <div style="max-height: 0; overflow: hidden"><s>Folded</s></div>
    <div style="height: 90px; overflow: auto"><p style="margin-top: 900px">Scrolled</p></div>
    <main style="height: 3000px; width: 600px"></main>)"));
  auto& inspector = site.either(GENERATE(false, true));
  for (const auto* hidden : {"a", "i", "u", "s"}) {
    INFO(hidden);
    CHECK_FALSE(inspector.can_show(inspector.find(hidden)));
    CHECK_FALSE(picture_at(inspector, hidden));
  }
  CHECK(inspector.can_show(inspector.find("p")));
  CHECK(inspector.can_show(inspector.find("li")));
  CHECK(inspector.describe(inspector.find("li")).description.words == "Item");
  CHECK(size_of(picture_at(inspector, "li")) == Size{1568, 784});
  const auto [width, height] = size_of(picture_at(inspector, "main"));
  CHECK(height == 1568);
  CHECK(std::abs(width - 1280 * 1568 / 3048) <= 4);
}

TEST_CASE("A picture is framed by its target, and nothing lies over it", "[inspector]") {
  const std::string button = R"(<button style="margin: 2000px 500px">Buy</button>)";
  InspectedSite plain(page_of(button));
  InspectedSite covered(
      page_of(button + R"(<div style="position: fixed; inset: 0; background: red"></div>)"));
  auto& page = plain.page();
  const auto picture = picture_at(page, "button");
  CHECK(size_of(picture) == Size{640, 320});
  CHECK(page.picture(page.find("button"), Inspector::Marking::plain, {}) != picture);
  auto& under = covered.page();
  CHECK((picture_at(under, "button") == picture));
  auto& dense = plain.page(2);
  CHECK(size_of(picture_at(dense, "button")) == Size{640, 320});
}

TEST_CASE("Only winning declarations are listed, with their rule's line", "[inspector]") {
  auto files = page_of(R"(
<link rel="stylesheet" href="css/main.css?v=2">
<style>
  * { margin: 0; box-sizing: border-box }
  .card {
    & .buy { border: 1px solid var(--leaf); padding-inline: 2px }
  }
</style>
<style id="edited">i { color: red }</style>
<div class="card"><button class="buy" style="width: 90px; height: 9px">Buy</button><p>Text</p></div>
<script>
  const made = document.head.appendChild(document.createElement('style'));
  made.sheet.insertRule('p { opacity: 0.5 }');
  edited.sheet.insertRule('p { margin-top: 3px }');
  const adopted = new CSSStyleSheet();
  adopted.replaceSync('p { padding: 1px }');
  document.adoptedStyleSheets = [adopted];
</script>)");
  files["/css/main.css"] = R"(@import "base.css";
@layer first, second;
@layer first { button { height: 30px !important } }
@layer second { .buy { height: 40px !important; background: red } }
button,
a { background: var(--leaf); padding-left: 9px; width: 1px; cursor: pointer; /* top: 0; */ }
)";
  files["/css/base.css"] =
      ":root { --leaf: green; --unused: red }\n\nbody { color: navy; margin: 8px }";
  InspectedSite site(files);
  auto& inspector = site.either(GENERATE(false, true));
  CHECK(styles_at(inspector, "button") ==
        Lines{":0  {width: 90px}",
              "/index.html:6 .card .buy {border: 1px solid var(--leaf); padding-inline: 2px}",
              "/css/main.css:5 button {background: var(--leaf)}",
              "/css/main.css:3 button {height: 30px !important}",
              "/css/base.css:1 ^:root {--leaf: green}"});
  CHECK(styles_at(inspector, "p") == Lines{":0 p {padding: 1px}", ":0 p {opacity: 0.5}",
                                           ":0 p {margin-top: 3px}",
                                           "/css/base.css:3 ^body {color: navy}"});
}

TEST_CASE("styles are read once for a page that is the same in each tab") {
  std::string variables;
  for (int count = 0; count < 200; ++count) {
    variables += fmt::format("--v{0}: {0}px;", count);
  }
  KnownStyles known;
  InspectedSite site(page_of("<style>:root {" + variables + "} p { top: 0 }</style><p>Fern</p>"));
  for (int tab = 0; tab < 4; ++tab) {
    auto& inspector = site.either(true);
    CHECK(inspector.styles(inspector.find("p"), known).size() == 1);
  }
  CHECK(known.size() == 1);
}

} // namespace
} // namespace vi::browser
