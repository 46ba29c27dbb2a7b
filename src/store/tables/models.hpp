#pragma once

#include "protocol/tab.hpp"
#include "store/database/sqlite.hpp"

namespace vi::store {

/// What may go to an origin: dictation's audio, or also all that a model is given.
enum class Cover { voice, everything };

/// An agreement holds for every project.
bool has_agreement(Transaction& transaction, std::string_view origin, Cover needed);
/// An agreement that covers more stays as it is.
void add_agreement(Transaction& transaction, std::string_view origin, Cover cover);
void remove_agreement(Transaction& transaction, std::string_view origin);

/// Keeps only a session's latest uses.
void add_model_use(Transaction& transaction, std::string_view session_id,
                   const protocol::ModelUse& use);
/// Oldest first.
std::vector<protocol::ModelUse> latest_model_uses(Transaction& transaction,
                                                  std::string_view session_id);

} // namespace vi::store
