#include "browser/still_tab.hpp"

#include "browser/message.hpp"
#include "browser/probe.hpp"
#include "browser/style_sheets.hpp"
#include "util/crypto.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace vi::browser {
namespace {

constexpr double k_max_edge = 1568;
/// An element is drawn at twice its size, which keeps its words sharp when shown larger.
constexpr double k_element_scale = 2;
constexpr int k_jpeg_quality = 85;

} // namespace

void describe(json::Object& object, Clip& clip) {
  object.field("x", clip.x);
  object.field("y", clip.y);
  object.field("width", clip.width);
  object.field("height", clip.height);
}

void describe(json::Object& object, ShotView& view) {
  object.field("box", view.box);
  object.defaulted("ink", view.ink);
  object.defaulted("hovered", view.hovered);
  object.defaulted("gutter", view.gutter);
}

void draw_still(Tab& tab, const std::string& url, std::string_view still) {
  // Only the address and the content policy are wanted, so nothing of the file is parsed.
  run_in_each_document(tab, "if (window === top) { document.open(); document.close(); }");
  // Otherwise that may wait for the document's first script.
  tab.call("Runtime.enable");
  tab.load(url);
  tab.evaluate(fmt::format("{};''", script_of(Probe::inspector)));
  ask_probe(tab, "draw", json::encode(std::string(still)));
}

std::string take_shot(Tab& tab, const ShotView& view) {
  std::optional<StyleSheets> sheets;
  if (!view.hovered.empty()) {
    sheets.emplace(tab, "");
    sheets->force_hover(nodes_from_probe(tab, "hoveredInShot", json::encode(view.hovered)));
  }
  const auto clip = ask_probe_for<Clip>(tab, "stageShot", json::encode(view));
  const auto scale = std::min(view.box ? k_element_scale : 1.0,
                              k_max_edge / std::max({1.0, clip.width, clip.height}));
  const auto shot =
      tab.call("Page.captureScreenshot",
               {fmt::format(R"({{"format":"jpeg","quality":{},)"
                            R"("clip":{{"x":{},"y":{},"width":{},"height":{},"scale":{}}}}})",
                            k_jpeg_quality, clip.x, clip.y, clip.width, clip.height, scale)});
  return util::from_base64(string_at(shot.text, {"data"}));
}

} // namespace vi::browser
