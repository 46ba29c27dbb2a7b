#pragma once

// What became of an envelope, from the person's gestures to the agent's calls.

#include "annotation/annotation.hpp"
#include "control/control.hpp"
#include "protocol/tab.hpp"
#include "store/delivery/results.hpp"
#include "store/tables/storage.hpp"

namespace vi::delivery {

/// What a tool's result holds of one envelope.
struct Given {
  std::string session_id;
  std::string envelope_id;
  /// The envelope's own part of the result. Set if the result speaks of other sessions too, which
  /// this session's capability must not open.
  std::optional<control::ToolAnswer> own_part;
};

/// Keeps a result for the traces of the envelopes that it gives. It never fails, since the delivery
/// matters more. Never call it inside a transaction.
void keep_result(store::Storage& storage, const std::string& agent_id, store::ContactKind kind,
                 const control::ToolAnswer& answer, const std::vector<Given>& given);

/// Fails unless the envelope is this session's.
protocol::Trace trace_of(store::Storage& storage, const std::string& session_id,
                         const std::string& envelope_id);

} // namespace vi::delivery
