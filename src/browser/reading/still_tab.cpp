#include "browser/reading/still_tab.hpp"

#include "browser/process/message.hpp"
#include "browser/reading/probe.hpp"
#include "browser/reading/screenshot.hpp"
#include "browser/reading/style_sheets.hpp"
#include "util/crypto.hpp"
#include "util/failure.hpp"

#include <fmt/core.h>

namespace vi::browser {
namespace {

/// Answers a paused request with its kept file, and a document with an empty one.
void answer(Tab& tab, const TabSettings& settings, const json::Raw& event) {
  const auto file = string_at(event.text, {"resourceType"}) == "Document"
                        ? KeptFile{"text/html; charset=utf-8", "<!doctype html>"}
                        : settings.kept_file(string_at(event.text, {"request", "url"}));
  const auto [media_type, bytes] = file.value_or(KeptFile{"text/plain", ""});
  try {
    tab.call("Fetch.fulfillRequest",
             {fmt::format(R"({{"requestId":{},"responseCode":{},"body":"{}","responseHeaders":[)"
                          R"({{"name":"Content-Type","value":{}}},)"
                          R"({{"name":"Access-Control-Allow-Origin","value":"*"}}]}})",
                          value_at(event.text, {"requestId"}), file ? 200 : 404,
                          util::to_base64(bytes), json::encode(media_type))});
  } catch (const util::Failure&) {
    // The page has abandoned the request. If the tab itself has failed, the next call says so.
  }
}

} // namespace

void draw_still(Tab& tab, const TabSettings& settings, const std::string& route,
                std::string_view still) {
  if (settings.kept_file) {
    tab.listen("Fetch.requestPaused",
               [&tab, settings](const json::Raw& event) { answer(tab, settings, event); });
    tab.call("Fetch.enable");
  }
  // Empty the document before it is parsed: only its address and content policy are wanted.
  run_in_each_document(tab, "if (window === top) { document.open(); document.close(); }");
  // Without `Runtime.enable`, the script above may wait for the document's first script.
  tab.call("Runtime.enable");
  tab.load(settings.own_origin + route);
  tab.evaluate(fmt::format("{};''", script_of(Probe::inspector)));
  ask_probe(tab, "draw", json::encode(std::string(still)));
}

std::string take_shot(Tab& tab, const ShotView& view) {
  std::optional<StyleSheets> sheets;
  if (!view.hovered.empty()) {
    sheets.emplace(tab, "");
    sheets->force_hover(nodes_from_probe(tab, "hoveredInShot", json::encode(view.hovered)));
  }
  const auto clip = ask_probe_for<check::Rectangle>(tab, "stageShot", json::encode(view));
  return take_picture(tab, {.clip = clip, .max_scale = view.box ? k_element_scale : 1.0});
}

} // namespace vi::browser
