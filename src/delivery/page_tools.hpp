#pragma once

// An agent's calls of a page's own tools. A call is stored, one tab takes it, and that tab answers.

#include "control/page_tool_control.hpp"
#include "delivery/parts.hpp"
#include "protocol/tab.hpp"

namespace vi::delivery {

/// Lists the tools or calls one, and waits for the tab. `peer` becomes readable if the agent
/// leaves.
control::ToolAnswer use_page_tools(const Parts& parts, const control::PageToolRequest& request,
                                   int peer);

/// Whether the tab that asks is the one to run the call.
bool take_page_call(const Parts& parts, const std::string& session_id, const std::string& id);

void answer_page_call(const Parts& parts, const std::string& session_id,
                      protocol::PageAnswer answer);

} // namespace vi::delivery
