#pragma once

// What an agent does with direction once it knows an envelope's id.

#include "annotation/briefing.hpp"
#include "client/control.hpp"
#include "service/context.hpp"
#include "store/sessions.hpp"

namespace vi::service {

/// Reading counts as delivery.
client::ToolAnswer intent_status(Context& context, const client::IntentStatusRequest& request);

client::ToolAnswer acknowledge(Context& context, const client::AcknowledgeRequest& request);

/// Marks as delivered what the agent is about to be given: what `briefing` shows, or without one
/// the whole envelope. Returns whether that is anything.
bool deliver(store::Transaction& transaction, const client::AgentIdentity& agent,
             const annotation::BriefedEnvelope& envelope, const annotation::Briefing* briefing);

} // namespace vi::service
