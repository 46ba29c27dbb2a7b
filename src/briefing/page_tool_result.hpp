#pragma once

#include "control/control.hpp"
#include "protocol/tab.hpp"

namespace vi::briefing {

/// The list of a page's tools, or a call's result. Throws a Failure for a call that gave neither.
std::string page_tool_result(const store::PageCall& call, control::Format format);

} // namespace vi::briefing
