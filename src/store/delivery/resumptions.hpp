#pragma once

// The Annotations whose verdict was undone, until an agent has been told.

#include "store/database/sqlite.hpp"

namespace vi::store {

void add_resumption(Transaction& transaction, std::string_view session_id,
                    std::string_view annotation_id);

/// The ids of the resumed Annotations that are still open.
std::vector<std::string> resumptions_in(Transaction& transaction, std::string_view session_id);

void clear_resumptions(Transaction& transaction, std::string_view session_id);

} // namespace vi::store
