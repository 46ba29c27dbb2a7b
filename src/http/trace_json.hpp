#pragma once

#include "service/trace.hpp"

namespace vi::http {

std::string encode_trace(const service::Trace& trace);

} // namespace vi::http
