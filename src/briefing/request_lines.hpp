#pragma once

#include "briefing/briefing.hpp"

namespace vi::briefing {

/// An Annotation's requests, each with its status and, unless it is met, where to edit. Lines stop
/// being added past `max_bytes`.
std::string request_lines(const annotation::Annotation& annotation, const BriefedEnvelope& envelope,
                          std::size_t max_bytes);

/// Such as `UNMET: font-size of …`, on one line.
std::string status_line(const annotation::JudgedRequest& request);

} // namespace vi::briefing
