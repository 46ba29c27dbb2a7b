#pragma once

// Dictation's operations. None contacts an engine whose destination lacks the person's agreement.

#include "service/context.hpp"
#include "speech/settings.hpp"
#include "speech/transcript.hpp"
#include "store/sessions.hpp"

namespace vi::service {

struct Destination {
  std::string origin;
  std::string host;
  bool is_this_machine = false;
  bool agreed = false;
};

/// An engine without its key.
struct EngineView {
  speech::EngineId id = speech::EngineId::local;
  std::string name;
  std::string variable;
  bool takes_keywords = false;
  std::optional<Destination> destination;
};

struct SpeechSetup {
  std::vector<EngineView> engines;
  std::optional<speech::EngineId> preferred;
  speech::Keywords keywords;
  std::string settings_file;
  std::optional<std::string> problem;
};

/// An engine, and the destination that the tab has shown for it.
struct EngineOrder {
  std::string engine;
  std::string origin;
  /// The socket of the tab that waits.
  int watched = -1;
};

struct Ticket {
  std::string token;
  std::string url;
  std::string model;
  std::optional<std::string> language;
  speech::Keywords keywords;
  speech::KeywordUse keywords_as = speech::KeywordUse::none;
};

SpeechSetup speech_setup(Context& context, const store::Session& session);

/// Fails unless an engine is configured at that origin.
void agree_to_destination(Context& context, const std::string& origin);
void withdraw_from_destination(Context& context, const std::string& origin);

void set_keywords(Context& context, const store::Session& session, const speech::Keywords& words);

/// Those of the vendors that are both configured and agreed to.
std::vector<std::string> speech_socket_origins(Context& context);

Ticket issue_ticket(Context& context, const store::Session& session, const EngineOrder& order);

speech::Transcript transcribe_wav(Context& context, const store::Session& session,
                                  const EngineOrder& order, std::string_view wav);

} // namespace vi::service
