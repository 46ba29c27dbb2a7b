#pragma once

// What a tab's linter and oracle ask of the service. None contacts an origin without agreement.

#include "providers/agreements.hpp"

namespace vi::providers {

constexpr const char* k_no_model =
    "No model is set up. Set VISUAL_INTENT_MODEL_URL, or name one in speech.json.";

/// A request of a tab, with the origin that the tab has shown the person.
struct ModelRequest {
  std::string session_id;
  protocol::Purpose purpose = protocol::Purpose::lint;
  std::string origin;
  IsAbandoned is_abandoned;
};

protocol::ModelSetup model_setup(const Parts& parts);

/// Asks the model, and records the use whether or not it answers.
protocol::ChatReply reply_to(const Parts& parts, const ModelRequest& request,
                             const protocol::Chat& chat);

protocol::VoiceTicket issue_voice_ticket(const Parts& parts, const ModelRequest& request);

/// Adds a use to the review's trace, with its time and its estimated cost.
void record_use(const Parts& parts, const std::string& session_id, protocol::ModelUse use);

} // namespace vi::providers
