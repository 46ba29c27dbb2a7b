#pragma once

#include "net/body_filter.hpp"
#include "net/message.hpp"

#include <memory>

namespace vi::net {

/// A filter that undoes gzip, deflate, Brotli and Zstandard before `next`, if any, sees the body.
/// It removes the `Content-Encoding`. The filter fails, with a clause, for a corrupt body.
std::unique_ptr<BodyFilter> decoding(Headers& headers, std::unique_ptr<BodyFilter> next = nullptr);

} // namespace vi::net
