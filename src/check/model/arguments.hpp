#pragma once

// What a caller asks for, whether over MCP, the command line or HTTP.

#include "check/model/request.hpp"

namespace vi::check {

enum class Format { text, json };

constexpr auto names_of(Format /*unused*/) {
  return std::array{"text", "json"};
}

struct Arguments {
  /// A saved page's path, or else an app's URL.
  std::optional<std::string> path;
  std::optional<std::string> url;
  std::optional<std::string> source_root;
  /// An earlier Handoff's name for those three, in their place.
  std::optional<std::string> artifact_id;
  Request request;
  /// Whether the Handoff alone is wanted.
  bool handoff = false;
  Format format = Format::text;
};

/// How a failure names an argument: as `cardFormat`, or as --card-format.
enum class Spelling { fields, flags };

/// Parses `NAME:WxH`, a preset's name, or `WxH`, which is then the viewport's name too.
Viewport parse_viewport(std::string_view text);

/// Takes numbers with commas between them.
std::vector<std::int64_t> parse_slides(std::string_view text);

/// Fails on whatever is wrong that can be told without the page.
void validate(const Request& request, Spelling spelling);

/// Reading validates, and refuses unknown arguments, since a misspelt one would be silently lost.
void describe(json::Object& object, Arguments& arguments);

} // namespace vi::check
