#pragma once

#include "store/tables/envelopes.hpp"

namespace vi::store {

/// Whether a call of that agent has returned the envelope.
bool was_delivered(Transaction& transaction, const EnvelopeHead& envelope,
                   std::string_view agent_id);

} // namespace vi::store
