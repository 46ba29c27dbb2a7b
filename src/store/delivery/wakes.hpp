#pragma once

#include "store/database/sqlite.hpp"
#include "util/system/clock.hpp"

namespace vi::store {

/// Records an act of the person's that should wake the session's owner.
void make_wake_due(Transaction& transaction, std::string_view session_id);
std::vector<std::string> sessions_with_due_wakes(Transaction& transaction);

/// Records that the owner has been woken, so that it is not woken again for the same act.
void record_wake(Transaction& transaction, std::string_view session_id);
/// The time of the last wake, unless a Check-In has followed it.
std::optional<util::Timestamp> unanswered_wake(Transaction& transaction,
                                               std::string_view session_id);

void clear_wake(Transaction& transaction, std::string_view session_id);

} // namespace vi::store
