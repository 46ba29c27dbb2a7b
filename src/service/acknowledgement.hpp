#pragma once

#include "client/control.hpp"
#include "service/context.hpp"

namespace vi::service {

client::ToolAnswer acknowledge(Context& context, const client::AcknowledgeRequest& request);

} // namespace vi::service
