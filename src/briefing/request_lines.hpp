#pragma once

#include "briefing/target_brief.hpp"

namespace vi::briefing {

/// An Annotation's requests, each with its status and, unless it is met, where to edit. Lines stop
/// being added past `max_bytes`.
std::string request_lines(const annotation::Subject& subject,
                          const std::vector<annotation::JudgedRequest>& requests,
                          const std::map<std::string, TargetBrief>& briefs, std::size_t max_bytes);

/// Such as `UNMET: font-size of …`, on one line.
std::string status_line(const annotation::JudgedRequest& request);

} // namespace vi::briefing
