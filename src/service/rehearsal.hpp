#pragma once

#include "service/context.hpp"

namespace vi::service {

/// Composes the sheets that sending a session's queue would need, which otherwise take several
/// times as long as the rest of a delivery. A failure is only logged: the delivery tries again.
void rehearse_send(Context& context, const std::string& session_id, const Examined& examined);

} // namespace vi::service
