#pragma once

#include "net/message.hpp"

#include <chrono>
#include <functional>

namespace vi::net {

/// Posts once to the URL in `request.target`, whose host is `host`, and follows no redirect. Any
/// host but loopback needs HTTPS, and is reached through the environment's proxy. Of the answer's
/// headers, only `Content-Type` is kept. Fails with a clause, which it also does within a second
/// after `is_abandoned` has become true.
Response post_remote(const std::string& host, const Request& request, std::uint64_t max_bytes,
                     std::chrono::seconds timeout, std::function<bool()> is_abandoned);

} // namespace vi::net
