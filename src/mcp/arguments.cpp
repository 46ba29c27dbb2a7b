#include "mcp/arguments.hpp"

#include "protocol/limits.hpp"
#include "util/text.hpp"
#include <algorithm>
#include <set>
#include <utility>

namespace vi::mcp {
namespace {

constexpr std::int64_t k_most_images = 6;
constexpr std::size_t k_max_label_bytes = 200;
constexpr std::size_t k_most_options = 4;
constexpr std::size_t k_max_css_bytes = 4000;
constexpr std::chrono::milliseconds k_longest_hold = std::chrono::hours(24);

/// Takes "" as absent, since models that must fill every field give it for unused ones.
void read_text(json::Object& object, std::string_view key, std::optional<std::string>& text) {
  object.field(key, text);
  if (text && text->empty()) {
    text.reset();
  }
}

std::optional<std::chrono::milliseconds> read_wait(json::Object& object) {
  std::optional<std::int64_t> wait_ms;
  object.field("waitMs", wait_ms);
  if (!wait_ms) {
    return std::nullopt;
  }
  object.require(*wait_ms >= 0, "waitMs", "must not be negative");
  return std::min(std::chrono::milliseconds(*wait_ms), k_longest_hold);
}

void read_intent(json::Object& object, control::IntentReference& intent) {
  read_text(object, "envelopeId", intent.envelope_id);
  read_text(object, "annotationId", intent.annotation_id);
}

/// An escape is refused too, since it can spell any function's name.
bool may_load_something(const std::string& css) {
  return std::ranges::any_of(std::array{"url(", "src(", "image(", "image-set(", "\\"},
                             [lower = util::to_lower(css)](const char* mark) {
                               return lower.find(mark) != std::string::npos;
                             });
}

void check_options(json::Object& object, std::vector<store::QuestionOption>& options) {
  object.require(options.size() <= k_most_options, "options", "has more than the limit of 4");
  std::set<std::string> labels;
  for (auto& [label, css] : options) {
    label = std::string(util::trim(label));
    object.require(!label.empty() && label.size() <= k_max_label_bytes, "options",
                   "needs a `label` of 1 to 200 bytes in each");
    object.require(labels.insert(label).second, "options", "has two with the same `label`");
    if (!css || util::trim(*css).empty()) {
      css.reset();
      continue;
    }
    object.require(css->size() <= k_max_css_bytes, "options",
                   "has `css` over the limit of 4,000 bytes");
    object.require(
        css->find_first_of("{}@") == std::string::npos && css->find(':') != std::string::npos,
        "options", "takes only declarations in `css`, such as \"color: red; padding: 8px\"");
    object.require(!may_load_something(*css), "options",
                   "may not load anything, so `css` takes no url(), image-set() or backslash");
  }
}

void read_common(json::Object& object, CommonArguments& arguments) {
  object.defaulted("format", arguments.format);
  read_text(object, "agentId", arguments.agent_id);
  object.require(arguments.agent_id.value_or("").size() <= k_max_label_bytes, "agentId",
                 "is longer than the limit of 200 bytes");
  object.defaulted("maxImages", arguments.max_images);
  object.require(arguments.max_images >= 0 && arguments.max_images <= k_most_images, "maxImages",
                 "must be from 0 to 6");
}

} // namespace

void describe(json::Object& object, OpenArguments& arguments) {
  auto& path = arguments.path;
  auto& url = arguments.url;
  std::optional<annotation::ArtifactKind> kind;
  read_text(object, "path", path);
  read_text(object, "url", url);
  object.field("kind", kind);
  read_text(object, "sourceRoot", arguments.source_root);
  arguments.wait = read_wait(object);
  object.field("capabilities", arguments.capabilities);
  read_common(object, arguments);

  object.require(!path || !url, "url", "cannot be given together with `path`");
  object.require(path || url, "path",
                 "is missing; give the file to review, or the `url` of a running app");
  if (url && url->starts_with("file:")) {
    path = std::exchange(url, std::nullopt);
  }
  using Kind = annotation::ArtifactKind;
  object.require(!path || kind != Kind::react_vite_app, "kind", "must be saved-html for a file");
  object.require(!url || kind != Kind::saved_html, "kind",
                 "must be react-vite-app for a `url`, whatever the app is made with");
}

void describe(json::Object& object, CheckInArguments& arguments) {
  read_text(object, "sessionId", arguments.session_id);
  read_text(object, "cursor", arguments.cursor);
  arguments.wait = read_wait(object);
  read_common(object, arguments);
}

void describe(json::Object& object, StatusArguments& arguments) {
  read_intent(object, arguments.intent);
  read_text(object, "from", arguments.from);
  read_common(object, arguments);
}

void describe(json::Object& object, AcknowledgeArguments& arguments) {
  read_intent(object, arguments.intent);
  read_text(object, "message", arguments.message);
  read_text(object, "question", arguments.question);
  object.defaulted("options", arguments.options);
  object.require(arguments.intent.annotation_id ||
                     (!arguments.question && arguments.options.empty()),
                 "annotationId", "is missing; a question is about one Annotation");
  check_options(object, arguments.options);
  read_common(object, arguments);
}

void describe(json::Object& object, PageToolArguments& arguments) {
  read_text(object, "sessionId", arguments.session_id);
  read_text(object, "name", arguments.name);
  object.require(arguments.name.value_or("").size() <= k_max_label_bytes, "name",
                 "is longer than the limit of 200 bytes");
  std::optional<json::Raw> given;
  object.field("arguments", given);
  arguments.arguments = given.value_or(arguments.arguments);
  object.require(arguments.arguments.is_object(), "arguments", "must be an object");
  object.require(arguments.arguments.text.size() <= protocol::k_max_page_tool_bytes, "arguments",
                 "is over the limit of 16,000 bytes");
  read_common(object, arguments);
}

} // namespace vi::mcp
