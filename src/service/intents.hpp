#pragma once

// What the tools that take an envelope's id have in common.

#include "annotation/briefing.hpp"
#include "client/control.hpp"
#include "service/context.hpp"
#include "store/sessions.hpp"

namespace vi::service {

struct LocatedIntent {
  store::Session session;
  std::string envelope_id;
};

/// Fails unless the reference names one envelope that was sent in a review.
LocatedIntent locate_intent(Context& context, const client::IntentReference& intent);

/// Leaves only the Annotation that is named, if one is.
void narrow(std::vector<annotation::Annotation>& annotations,
            const client::IntentReference& intent);

/// Marks as delivered what the agent is about to be given: what `briefing` shows, or without one
/// the whole envelope. Returns whether that is anything.
bool deliver(store::Transaction& transaction, const client::AgentIdentity& agent,
             const annotation::BriefedEnvelope& envelope, const annotation::Briefing* briefing);

} // namespace vi::service
