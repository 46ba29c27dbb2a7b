#pragma once

// How each provider wants a chat put, and how it answers. scripts/test-vendors checks both against
// the vendors' own SDKs.

#include "providers/settings.hpp"

namespace vi::providers {

using protocol::Chat;
using protocol::ChatReply;
using protocol::Ending;

/// The reply's limit. A model's hidden reasoning counts towards it.
constexpr int k_max_reply_tokens = 8192;

struct Dialect {
  net::Request (*request_for)(const Model& model, const Chat& chat);
  /// Fails if the body is not such a reply.
  ChatReply (*reply_in)(std::string_view body);
};

/// `/chat/completions`, as llama.cpp and Ollama have it.
Dialect local_dialect();
Dialect openai_dialect();
Dialect gemini_dialect();
Dialect anthropic_dialect();

/// A count of tokens as a server gave it, brought within what can be added up.
std::int64_t bounded(std::int64_t tokens);

/// A JSON array of items that are JSON already.
std::string array_of(const std::vector<std::string>& items);

/// `text` as compact JSON. Fails if it is not JSON, so that it cannot change what it is put into.
std::string checked_json(std::string_view text);

std::string data_url_of(const std::string& base64_jpeg);

} // namespace vi::providers
