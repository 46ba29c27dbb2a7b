#pragma once

// What a briefing is made from.

#include "annotation/briefing.hpp"
#include "service/current_evidence.hpp"
#include "store/sessions.hpp"

namespace vi::service {

annotation::BriefedEnvelope for_briefing(const Context& context, store::Transaction& transaction,
                                         const store::Session& session, const Present& present,
                                         std::vector<annotation::Annotation> annotations);

annotation::BriefedEnvelope load_for_briefing(const Context& context,
                                              store::Transaction& transaction,
                                              const store::Session& session, const Present& present,
                                              const std::string& envelope_id);

} // namespace vi::service
