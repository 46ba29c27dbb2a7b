#pragma once

#include <string_view>

namespace vi::util {

/// Whether `text` is a date and time that exists, with its offset, as RFC 3339 writes them. A space
/// may stand for the `T`, and the last minute of a UTC day may have a leap second.
bool is_rfc3339(std::string_view text);

} // namespace vi::util
