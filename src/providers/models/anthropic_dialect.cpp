#include "providers/models/dialect.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace vi::providers {
namespace {

/// Text, a use of a tool, or thinking.
struct Block {
  std::string type;
  std::string text;
  std::string id;
  std::string name;
  json::Raw input{"{}"};
};

struct Counts {
  std::int64_t input = 0;
  std::int64_t output = 0;
};

struct Message {
  std::vector<json::Raw> content;
  std::string stop_reason;
  std::optional<Counts> usage;
};

void describe(json::Object& object, Block& block) {
  object.field("type", block.type);
  object.defaulted("text", block.text);
  object.defaulted("id", block.id);
  object.defaulted("name", block.name);
  object.defaulted("input", block.input);
}

void describe(json::Object& object, Counts& counts) {
  object.field("input_tokens", counts.input);
  object.field("output_tokens", counts.output);
}

void describe(json::Object& object, Message& message) {
  object.field("content", message.content);
  object.defaulted("stop_reason", message.stop_reason);
  object.field("usage", message.usage);
}

void add_message(std::vector<std::string>& messages, const protocol::ChatMessage& message) {
  std::vector<std::string> said;
  std::ranges::transform(message.said, std::back_inserter(said), checked_json);
  if (!said.empty()) {
    messages.push_back(fmt::format(R"({{"role":"assistant","content":{}}})", array_of(said)));
  }
  std::vector<std::string> blocks;
  for (const auto& [call, text] : message.results) {
    blocks.push_back(fmt::format(R"({{"type":"tool_result","tool_use_id":{},"content":{}}})",
                                 json::encode(call.id), json::encode(text)));
  }
  for (const auto& picture : message.pictures) {
    blocks.push_back(fmt::format(
        R"({{"type":"image","source":{{"type":"base64","media_type":"image/jpeg","data":{}}}}})",
        json::encode(picture)));
  }
  if (!message.text.empty()) {
    blocks.push_back(fmt::format(R"({{"type":"text","text":{}}})", json::encode(message.text)));
  }
  messages.push_back(fmt::format(R"({{"role":"user","content":{}}})", array_of(blocks)));
}

net::Request request_for(const Model& model, const Chat& chat) {
  std::vector<std::string> messages;
  for (const auto& message : chat.messages) {
    add_message(messages, message);
  }
  std::vector<std::string> tools;
  for (const auto& [name, description, parameters] : chat.tools) {
    tools.push_back(fmt::format(R"({{"name":{},"description":{},"input_schema":{}}})",
                                json::encode(name), json::encode(description),
                                checked_json(parameters)));
  }
  auto body = fmt::format(R"({{"model":{},"max_tokens":{},"system":{},"messages":{})",
                          json::encode(model.name), k_max_reply_tokens,
                          json::encode(chat.instructions), array_of(messages));
  if (!tools.empty()) {
    body += R"(,"tools":)" + array_of(tools);
  }
  if (chat.answer_schema) {
    body += fmt::format(R"(,"output_config":{{"format":{{"type":"json_schema","schema":{}}}}})",
                        checked_json(*chat.answer_schema));
  }
  return {.target = model.endpoint.path + "/messages",
          .headers = {{"x-api-key", model.endpoint.key}, {"anthropic-version", "2023-06-01"}},
          .body = body + "}"};
}

ChatReply reply_in(std::string_view body) {
  const auto [content, reason, usage] = json::decode<Message>(body, "The reply");
  const bool is_whole = reason == "end_turn" || reason == "tool_use";
  ChatReply reply{.ending = is_whole              ? Ending::whole
                            : reason == "refusal" ? Ending::refused
                                                  : Ending::cut_short};
  for (const auto& raw : content) {
    // A block goes back as it came, since thinking carries a signature.
    reply.said.push_back(raw.text);
    const auto block = json::decode<Block>(raw.text, "The reply");
    reply.text += block.text;
    if (block.type == "tool_use") {
      reply.calls.push_back({block.id, block.name, block.input.text});
    }
  }
  if (usage) {
    reply.usage = {bounded(usage->input), bounded(usage->output)};
  }
  return reply;
}

} // namespace

Dialect anthropic_dialect() {
  return {request_for, reply_in};
}

} // namespace vi::providers
