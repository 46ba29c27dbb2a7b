#include "browser/reading/probe.hpp"

#include "browser/process/message.hpp"
#include "util/text.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace vi::browser {
namespace {

constexpr std::string_view k_probe = "window[Symbol.for('visual-intent:inspector')]";

struct Property {
  std::optional<json::Raw> value;
};

void describe(json::Object& object, Property& property) {
  object.field("value", property.value);
}

} // namespace

std::string_view script_of(Probe probe) {
  const std::string_view name = probe == Probe::inspector ? "inspector.js"
                                : probe == Probe::check   ? "check.js"
                                                          : "voice.js";
  return std::ranges::find(embedded_probe(), name, &util::EmbeddedFile::name)->bytes;
}

void run_in_each_document(Tab& tab, const std::string& script) {
  tab.call("Page.addScriptToEvaluateOnNewDocument", {R"({"source":)" + json::encode(script) + "}"});
}

void prepare_each_document(Tab& tab, Probe probe, std::string_view arguments) {
  // Frames of another origin get no probe: they are never read, and their clock would never
  // advance.
  run_in_each_document(tab, fmt::format("if (window === top || frameElement) {{\n{}\n{};\n}}",
                                        script_of(probe), probe_call("prepare", arguments)));
}

std::string probe_call(std::string_view method, std::string_view arguments) {
  return fmt::format("{}.{}({})", k_probe, method, arguments);
}

std::string ask_probe(Tab& tab, std::string_view method, std::string_view arguments) {
  return tab.evaluate(
      fmt::format("(async () => {}.encode(await {}))()", k_probe, probe_call(method, arguments)));
}

std::string ask_probe_about(Tab& tab, std::string_view method, std::int64_t backend_node) {
  const auto node =
      tab.call("DOM.resolveNode", {fmt::format(R"({{"backendNodeId":{}}})", backend_node)});
  // The probe is reached through `top`, since the function runs in the node's own frame.
  const auto function =
      fmt::format("function () {{ const probe = top.{}; return probe.encode(probe.{}(this)); }}",
                  k_probe, method);
  const auto answer =
      tab.call("Runtime.callFunctionOn",
               {fmt::format(R"({{"objectId":{},"functionDeclaration":{}}})",
                            value_at(node.text, {"object", "objectId"}), json::encode(function))});
  return string_at(answer.text, {"result", "value"});
}

std::vector<std::int64_t> nodes_from_probe(Tab& tab, std::string_view method,
                                           std::string_view arguments) {
  const auto list =
      tab.call("Runtime.evaluate",
               {R"({"expression":)" + json::encode(probe_call(method, arguments)) + "}"});
  const auto listed =
      tab.call("Runtime.getProperties", {fmt::format(R"({{"objectId":{},"ownProperties":true}})",
                                                     value_at(list.text, {"result", "objectId"}))});
  std::vector<std::int64_t> nodes;
  for (const auto& property : json::decode<std::vector<Property>>(value_at(listed.text, {"result"}),
                                                                  "The browser's answer")) {
    if (!property.value || string_at(property.value->text, {"subtype"}) != "node") {
      continue;
    }
    const auto node = tab.call(
        "DOM.requestNode",
        {fmt::format(R"({{"objectId":{}}})", value_at(property.value->text, {"objectId"}))});
    if (const auto id = util::parse_integer(value_at(node.text, {"nodeId"})); id && *id != 0) {
      nodes.push_back(*id);
    }
  }
  return nodes;
}

} // namespace vi::browser
