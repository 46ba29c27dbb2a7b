#pragma once

#include "evidence/engine/current_evidence.hpp"
#include "store/tables/sessions.hpp"
#include "store/tables/storage.hpp"

namespace vi::review {

/// Stores those of the Annotations that are still queued, in this order, as an envelope. Amendments
/// go in one of their own, and supersede what they amend. Returns whether anything was sent.
bool send_queued(store::Transaction& transaction, const store::Session& session,
                 const std::vector<std::string>& annotation_ids, const std::string& key);

/// Reorders these unsent Annotations among the ranks that they already have.
void reorder_queue(store::Transaction& transaction, const std::string& session_id,
                   const std::vector<std::string>& annotation_ids);

/// What Send would deliver, as text for an agent with no MCP. It changes nothing.
/// With `only`, it is of that one Annotation, which may be a draft.
std::string brief_queue(store::Storage& storage, evidence::EvidenceSource& source,
                        const std::string& session_id, const std::optional<std::string>& only);

} // namespace vi::review
