#pragma once

// Dictation's operations. None contacts an engine whose destination lacks the person's agreement.

#include "providers/agreements.hpp"
#include "providers/transcript.hpp"
#include "store/tables/sessions.hpp"

namespace vi::providers {

/// An engine, and the destination that the tab has shown for it.
struct EngineRequest {
  std::string engine;
  std::string origin;
  IsAbandoned is_abandoned;
};

protocol::SpeechSetup speech_setup(const Parts& parts, const store::Session& session);

void set_keywords(const Parts& parts, const store::Session& session, const Keywords& words);

protocol::SpeechTicket issue_ticket(const Parts& parts, const store::Session& session,
                                    const EngineRequest& order);

Transcript transcribe_wav(const Parts& parts, const store::Session& session,
                          const EngineRequest& order, std::string_view wav);

} // namespace vi::providers
