#pragma once

#include "providers/settings.hpp"
#include "providers/transcript.hpp"

namespace vi::providers {

struct Upload {
  std::string_view wav;
  std::optional<std::string> language;
  Keywords keywords;
  IsAbandoned is_abandoned;
};

/// Asks a server with OpenAI's `/v1/audio/transcriptions`, for word times if it has them.
Transcript transcribe(const Engine& engine, const Endpoint& endpoint, const Upload& upload);

} // namespace vi::providers
