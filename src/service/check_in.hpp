#pragma once

#include "client/control.hpp"
#include "service/context.hpp"

namespace vi::service {

/// Gives an agent its pending direction, first holding for up to `wait_ms` if none of it is new.
/// Returns nothing, and delivers nothing, if `peer` becomes readable meanwhile.
std::optional<client::ToolAnswer> check_in(Context& context, const client::CheckInRequest& request,
                                           int peer);

} // namespace vi::service
