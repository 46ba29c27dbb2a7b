#pragma once

#include "client/control.hpp"
#include "service/context.hpp"

namespace vi::service {

/// Reading counts as delivery.
client::ToolAnswer intent_status(Context& context, const client::IntentStatusRequest& request);

} // namespace vi::service
