#include "providers/models/dialect.hpp"

#include "util/text.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace vi::providers {
namespace {

struct Call {
  std::string id;
  std::string name;
  json::Raw args{"{}"};
};

struct Part {
  std::string text;
  bool is_thought = false;
  std::optional<Call> call;
};

struct Content {
  std::vector<json::Raw> parts;
};

struct Candidate {
  Content content;
  std::string finish_reason;
};

struct Counts {
  std::int64_t prompt = 0;
  std::int64_t candidates = 0;
  std::int64_t thoughts = 0;
  std::optional<std::int64_t> cached;
};

struct Feedback {
  std::string block_reason;
};

struct Response {
  std::vector<Candidate> candidates;
  Feedback feedback;
  std::optional<Counts> usage;
};

void describe(json::Object& object, Call& call) {
  object.defaulted("id", call.id);
  object.field("name", call.name);
  object.defaulted("args", call.args);
}

void describe(json::Object& object, Part& part) {
  object.defaulted("text", part.text);
  object.defaulted("thought", part.is_thought);
  object.field("functionCall", part.call);
}

void describe(json::Object& object, Content& content) {
  object.defaulted("parts", content.parts);
}

void describe(json::Object& object, Candidate& candidate) {
  object.defaulted("content", candidate.content);
  object.defaulted("finishReason", candidate.finish_reason);
}

void describe(json::Object& object, Counts& counts) {
  object.defaulted("promptTokenCount", counts.prompt);
  object.defaulted("candidatesTokenCount", counts.candidates);
  object.defaulted("thoughtsTokenCount", counts.thoughts);
  object.field("cachedContentTokenCount", counts.cached);
}

void describe(json::Object& object, Feedback& feedback) {
  object.defaulted("blockReason", feedback.block_reason);
}

void describe(json::Object& object, Response& response) {
  object.defaulted("candidates", response.candidates);
  object.defaulted("promptFeedback", response.feedback);
  object.field("usageMetadata", response.usage);
}

void add_content(std::vector<std::string>& contents, std::string_view role,
                 const std::vector<std::string>& parts) {
  if (!parts.empty()) {
    contents.push_back(fmt::format(R"({{"role":"{}","parts":{}}})", role, array_of(parts)));
  }
}

void add_message(std::vector<std::string>& contents, const protocol::ChatMessage& message) {
  std::vector<std::string> said;
  std::ranges::transform(message.said, std::back_inserter(said), checked_json);
  add_content(contents, "model", said);
  std::vector<std::string> results;
  for (const auto& [call, text] : message.results) {
    results.push_back(
        fmt::format(R"({{"functionResponse":{{{}"name":{},"response":{{"output":{}}}}}}})",
                    call.id.empty() ? "" : R"("id":)" + json::encode(call.id) + ",",
                    json::encode(call.name), json::encode(text)));
  }
  add_content(contents, "user", results);
  std::vector<std::string> parts;
  for (const auto& picture : message.pictures) {
    parts.push_back(fmt::format(R"({{"inlineData":{{"mimeType":"image/jpeg","data":{}}}}})",
                                json::encode(picture)));
  }
  if (!message.text.empty()) {
    parts.push_back(fmt::format(R"({{"text":{}}})", json::encode(message.text)));
  }
  add_content(contents, "user", parts);
}

net::Request request_for(const Model& model, const Chat& chat) {
  std::vector<std::string> contents;
  for (const auto& message : chat.messages) {
    add_message(contents, message);
  }
  std::vector<std::string> tools;
  for (const auto& [name, description, parameters] : chat.tools) {
    tools.push_back(fmt::format(R"({{"name":{},"description":{},"parametersJsonSchema":{}}})",
                                json::encode(name), json::encode(description),
                                checked_json(parameters)));
  }
  const auto format = chat.answer_schema
                          ? R"(,"responseMimeType":"application/json","responseJsonSchema":)" +
                                checked_json(*chat.answer_schema)
                          : "";
  constexpr std::string_view prefix = "models/";
  const auto name = model.name.substr(model.name.starts_with(prefix) ? prefix.size() : 0);
  return {
      .target = fmt::format("{}/v1beta/models/{}:generateContent", model.endpoint.path,
                            util::percent_encode_path(name)),
      .headers = {{"x-goog-api-key", model.endpoint.key}},
      .body = fmt::format(
          R"({{"systemInstruction":{{"parts":[{{"text":{}}}]}},"contents":{},)"
          R"("generationConfig":{{"maxOutputTokens":{}{}}}{}}})",
          json::encode(chat.instructions), array_of(contents), k_max_reply_tokens, format,
          tools.empty() ? "" : R"(,"tools":[{"functionDeclarations":)" + array_of(tools) + "}]")};
}

/// Gemini has many reasons to stop short, such as SAFETY and RECITATION.
Ending ending_for(std::string_view reason) {
  if (reason == "STOP") {
    return Ending::whole;
  }
  const bool has_broken_off =
      reason.empty() || reason == "MAX_TOKENS" || reason.starts_with("MALFORMED");
  return has_broken_off ? Ending::cut_short : Ending::refused;
}

ChatReply reply_in(std::string_view body) {
  const auto [candidates, feedback, usage] = json::decode<Response>(body, "The reply");
  const auto [content, reason] =
      candidates.empty() ? Candidate{{}, feedback.block_reason} : candidates.front();
  ChatReply reply{.ending = ending_for(reason)};
  for (const auto& raw : content.parts) {
    // A part goes back as it came, since it may carry a signature.
    reply.said.push_back(raw.text);
    const auto [text, is_thought, call] = json::decode<Part>(raw.text, "The reply");
    reply.text += is_thought ? "" : text;
    if (call) {
      reply.calls.push_back({call->id, call->name, call->args.text});
    }
  }
  if (usage) {
    reply.usage = {bounded(usage->prompt), bounded(usage->candidates) + bounded(usage->thoughts),
                   usage->cached};
  }
  return reply;
}

} // namespace

Dialect gemini_dialect() {
  return {request_for, reply_in};
}

} // namespace vi::providers
