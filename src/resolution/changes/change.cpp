#include "resolution/changes/change.hpp"

#include "util/text.hpp"

#include <algorithm>
#include <array>
#include <cctype>

namespace vi::resolution {
namespace {

constexpr std::size_t k_max_topics = 4;

/// A property's prefix, and its topic. The first entry whose prefix matches is used.
using Topic = std::pair<std::string_view, std::string_view>;
constexpr std::array k_topics{
    Topic{"text-align", "alignment"},
    Topic{"text-shadow", "shadow"},
    Topic{"text-", "text style"},
    Topic{"text", "text"},
    Topic{"font-size", "text size"},
    Topic{"font-", "text style"},
    Topic{"line-height", "spacing"},
    Topic{"letter-spacing", "text style"},
    Topic{"word-spacing", "text style"},
    Topic{"animation", "motion"},
    Topic{"transition", "motion"},
    Topic{"white-space", "wrapping"},
    Topic{"size", "size"},
    Topic{"color", "text colour"},
    Topic{"placeholder-color", "text colour"},
    Topic{"fill", "colour"},
    Topic{"stroke", "outline"},
    Topic{"accent-color", "colour"},
    Topic{"background-color", "background colour"},
    Topic{"background", "background"},
    Topic{"margin", "spacing"},
    Topic{"padding", "spacing"},
    Topic{"gap", "spacing"},
    Topic{"border-radius", "corners"},
    Topic{"border", "border"},
    Topic{"outline", "outline"},
    Topic{"box-shadow", "shadow"},
    Topic{"opacity", "opacity"},
    Topic{"order", "order"},
    Topic{"position", "position"},
    Topic{"float", "position"},
    Topic{"translate", "position"},
    Topic{"justify-", "alignment"},
    Topic{"align-", "alignment"},
    Topic{"vertical-align", "alignment"},
    Topic{"display", "layout"},
    Topic{"flex-", "layout"},
    Topic{"grid-", "layout"},
    Topic{"overflow", "layout"},
    Topic{"box-sizing", "layout"},
    Topic{"tag", "tag"},
    Topic{"page title", "text"},
    Topic{"link", "link"},
    Topic{"target", "link"},
    Topic{"image", "image"},
    Topic{"object-fit", "image"},
    Topic{"shape", "drawing"},
    Topic{"presence", "content"},
    Topic{"visibility", "visibility"},
    Topic{"alt", "description"},
    Topic{"title", "description"},
    Topic{"aria-label", "description"},
    Topic{"role", "role"},
    Topic{"placeholder", "text"},
    Topic{"value", "value"},
    Topic{"min", "value"},
    Topic{"max", "value"},
    Topic{"start", "value"},
    Topic{"checked", "state"},
    Topic{"disabled", "state"},
    Topic{"required", "state"},
    Topic{"readonly", "state"},
    Topic{"type", "role"},
    Topic{"::", "decoration"},
    Topic{"more", "more"},
};

std::string_view topic_of(std::string_view property) {
  const auto* const found = std::ranges::find_if(
      k_topics, [&](const Topic& topic) { return property.starts_with(topic.first); });
  return found == k_topics.end() ? "appearance" : found->second;
}

/// The summary of a change that has its own words when it is the only one.
std::optional<std::string> summary_of_only(const Change& only) {
  if (only.property == "presence" && only.after == "removed") {
    return "Removed";
  }
  if (only.property == "pixels") {
    return "Only its pixels changed";
  }
  if (only.property == "cover") {
    return only.after == "in view" ? "No longer covered" : "Now covered";
  }
  if (only.property == "visibility" && !only.state) {
    return only.after == "hidden" ? "Now hidden" : "Now shown";
  }
  return std::nullopt;
}

} // namespace

std::string summary_of(const std::vector<Change>& changes) {
  if (changes.size() == 1 && !changes.front().on) {
    if (const auto summary = summary_of_only(changes.front())) {
      return *summary;
    }
  }
  std::vector<std::string> topics;
  for (const auto& change : changes) {
    const auto topic = topic_of(change.property);
    if (std::ranges::find(topics, topic) == topics.end()) {
      topics.emplace_back(topic);
    }
  }
  if (topics.empty()) {
    return "";
  }
  if (topics.size() > k_max_topics + 1) {
    topics.resize(k_max_topics);
    topics.emplace_back("more");
  }
  auto summary = topics.back() + " changed";
  topics.pop_back();
  if (!topics.empty()) {
    summary = util::join(topics, ", ") + " and " + summary;
  }
  const auto state = changes.front().state;
  if (state &&
      std::ranges::all_of(changes, [](const Change& one) { return one.state.has_value(); })) {
    summary += " on " + std::string(json::name_of(*state));
  }
  summary.front() = static_cast<char>(std::toupper(summary.front()));
  return summary;
}

} // namespace vi::resolution
