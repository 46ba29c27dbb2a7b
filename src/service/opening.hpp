#pragma once

#include "client/control.hpp"
#include "service/context.hpp"

namespace vi::service {

/// Opens an artifact's session, or reopens the one that it has.
client::Opened open_session(Context& context, const client::OpenRequest& request);

} // namespace vi::service
