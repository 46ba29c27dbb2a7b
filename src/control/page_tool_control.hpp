#pragma once

// The part of the private API that reaches a page's own tools. control.hpp has its rules.

#include "control/control.hpp"

#include <chrono>

namespace vi::control {

/// Time for the person to confirm a call, and for the page to run it. web/shell/page-tools agrees.
constexpr std::chrono::seconds k_page_call_time{45};

/// Unlike the other requests, this one is not safe to repeat.
struct PageToolRequest {
  static constexpr std::string_view k_route = "/control/page-tool";
  using Answer = ToolAnswer;

  AgentIdentity agent;
  Format format = Format::text;
  std::optional<std::string> session_id;
  /// Without one, the tools are listed.
  std::optional<std::string> name;
  json::Raw arguments{"{}"};
};

void describe(json::Object& object, AgentIdentity& agent);

inline void describe(json::Object& object, PageToolRequest& request) {
  object.field("agent", request.agent);
  object.field("format", request.format);
  object.field("sessionId", request.session_id);
  object.field("name", request.name);
  object.field("arguments", request.arguments);
}

} // namespace vi::control
