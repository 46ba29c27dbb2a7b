#pragma once

#include "control/control.hpp"
#include "delivery/parts.hpp"
#include "store/tables/sessions.hpp"

namespace vi::delivery {

/// Whether the session has a note, a reply or a resumption that no agent has been given.
bool has_unread_news(store::Transaction& transaction, const store::Session& session);

/// Holds until a session has news, and returns its id, or "" when the time is up or `peer` becomes
/// readable. An agent's waiter gets each of the person's acts once, and none while a call holds.
std::string wait_for_news(const Parts& parts, const control::WaitRequest& request, int peer);

} // namespace vi::delivery
