#include "resolution/changes/content_changes.hpp"

#include "annotation/published_route.hpp"
#include "resolution/changes/scope.hpp"
#include "resolution/outline/page_text.hpp"
#include "util/text.hpp"
#include "util/url.hpp"
#include "util/utf8.hpp"

#include <algorithm>

namespace vi::resolution {
namespace {

constexpr std::size_t k_max_text_bytes = 200;
constexpr std::size_t k_margin_bytes = 30;

/// The attributes that are compared. Ids, classes and `data-` attributes count only through what
/// they cause.
constexpr std::array k_telling_attributes{
    "href",     "xlink:href", "src",   "poster",      "action", "target",     "alt",
    "title",    "value",      "type",  "placeholder", "role",   "checked",    "disabled",
    "required", "readonly",   "start", "min",         "max",    "aria-label", "indentation"};
constexpr std::array k_shape_attributes{"d",  "points", "viewBox", "x",  "y",
                                        "x1", "y1",     "x2",      "y2", "cx",
                                        "cy", "r",      "rx",      "ry", "stop-color"};

std::string excerpt(std::string_view text, std::size_t same_start, std::size_t same_end) {
  const auto is_continuation = [&](std::size_t at) {
    return at < text.size() && util::is_continuation(text[at]);
  };
  auto begin = same_start - std::min(same_start, k_margin_bytes);
  auto end = std::min(text.size(), text.size() - same_end + k_margin_bytes);
  if (const auto space = text.find(' ', begin); begin > 0 && space < same_start) {
    begin = space + 1;
  }
  if (const auto space = text.rfind(' ', end);
      end < text.size() && space != std::string_view::npos && space >= text.size() - same_end) {
    end = space;
  }
  while (begin > 0 && is_continuation(begin)) {
    --begin;
  }
  while (is_continuation(end)) {
    ++end;
  }
  const auto part = std::string(begin > 0 ? "…" : "") + std::string(Span{begin, end}.in(text));
  return util::shorten(end < text.size() ? part + "…" : part, k_max_text_bytes);
}

std::string property_for(std::string_view attribute, const Node& node) {
  if (attribute.ends_with("href") || attribute == "action") {
    return node.tag == "use" || node.tag == "image" ? "image" : "link";
  }
  if (attribute == "src" || attribute == "poster") {
    return node.tag == "iframe" ? "link" : "image";
  }
  return std::string(attribute);
}

std::string shown_value(std::optional<std::string_view> value) {
  if (!value) {
    return "none";
  }
  return value->empty() ? "set" : std::string(*value);
}

Change change_of(const std::string& property, std::optional<std::string_view> was,
                 std::optional<std::string_view> now) {
  const auto shown = [&](std::optional<std::string_view> value) {
    const bool is_address =
        (property == "link" || property == "image") && !value.value_or("").starts_with("data:");
    return is_address ? annotation::published_route(shown_value(value)) : shown_value(value);
  };
  return {property, shown(was), shown(now)};
}

bool is_changed_file(const Revisions& pages, std::string_view url) {
  return pages.changed_files.contains(std::string(util::without_query(url)));
}

/// The files that an element shows.
std::vector<std::string_view> files_of(const Outline& outline, NodeIndex node) {
  std::vector<std::string_view> files;
  for (const auto& attribute : outline[node].attributes) {
    if (property_for(attribute.name, outline[node]) == "image") {
      files.push_back(attribute.value);
    }
  }
  for (const auto* name : {"background-image", "::before background-image", "::before content",
                           "::after background-image", "::after content"}) {
    const auto parts = util::split(style_of(outline, node, name), '"');
    for (std::size_t at = 1; at < parts.size(); ++at) {
      if (parts[at - 1].ends_with("url(")) {
        files.push_back(parts[at]);
      }
    }
  }
  return files;
}

std::optional<std::string_view> link_around(const Outline& outline, NodeIndex node) {
  while (node != 0 && outline[node].tag != "a") {
    node = outline[node].parent;
  }
  return attribute_of(outline[node], "href");
}

} // namespace

Change text_change(std::string_view before, std::string_view after) {
  if (std::max(before.size(), after.size()) <= k_max_text_bytes) {
    return {"text", std::string(before), std::string(after)};
  }
  const auto start = shared_start(before, after);
  const auto end = shared_end(before.substr(start), after.substr(start));
  return {"text", excerpt(before, start, end), excerpt(after, start, end)};
}

std::optional<Change> tag_change(const Revisions& pages, Pair pair) {
  const auto was = pages.before[pair.before].tag;
  const auto now = pages.after[pair.after].tag;
  return was == now ? std::nullopt
                    : std::optional(Change{"tag", std::string(was), std::string(now)});
}

std::optional<Change> visibility_change(const Revisions& pages, Pair pair) {
  const bool was = is_shown(pages.before, pair.before);
  if (was == is_shown(pages.after, pair.after)) {
    return std::nullopt;
  }
  return Change{"visibility", was ? "shown" : "hidden", was ? "hidden" : "shown"};
}

std::optional<Change> enclosing_link_change(const Revisions& pages, Pair pair) {
  const auto was = link_around(pages.before, pair.before);
  const auto now = link_around(pages.after, pair.after);
  return was == now ? std::nullopt : std::optional(change_of("link", was, now));
}

std::vector<Change> attribute_changes(const Revisions& pages, Pair pair) {
  const auto& earlier = pages.before[pair.before];
  const auto& later = pages.after[pair.after];
  std::vector<Change> changes;
  const auto compare = [&](std::string_view name, const std::string& property) {
    const auto was = attribute_of(earlier, name);
    const auto now = attribute_of(later, name);
    if (was != now) {
      changes.push_back(change_of(property, was, now));
    }
  };
  if (!earlier.attributes.empty() || !later.attributes.empty()) {
    for (const auto* name : k_telling_attributes) {
      compare(name, property_for(name, later));
    }
    for (const auto* name : k_shape_attributes) {
      compare(name, std::string("shape ") + name);
    }
  }
  if (!pages.changed_files.empty()) {
    const auto kept = files_of(pages.before, pair.before);
    for (const auto file : files_of(pages.after, pair.after)) {
      if (is_changed_file(pages, file) && std::ranges::find(kept, file) != kept.end()) {
        const auto shown = annotation::published_route(file);
        changes.push_back({"image", shown, shown + " (new content)"});
      }
    }
  }
  return changes;
}

} // namespace vi::resolution
