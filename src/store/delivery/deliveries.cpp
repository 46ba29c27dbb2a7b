#include "store/delivery/deliveries.hpp"

namespace vi::store {

bool was_delivered(Transaction& transaction, const EnvelopeHead& envelope,
                   std::string_view agent_id) {
  return transaction->number("SELECT 1 FROM contacts WHERE session_id = ?1 AND agent_id = ?2 "
                             "  AND kind = 'delivery' AND envelope_id = ?3 "
                             "ORDER BY sequence DESC LIMIT 1",
                             envelope.session_id, agent_id, envelope.id) > 0;
}

} // namespace vi::store
