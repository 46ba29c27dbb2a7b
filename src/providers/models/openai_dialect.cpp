#include "providers/models/dialect.hpp"

#include "util/failure.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace vi::providers {
namespace {

struct Content {
  std::string text;
  std::optional<std::string> refusal;
};

/// A message, a function call, or reasoning.
struct Item {
  std::string type;
  std::vector<Content> content;
  protocol::ToolCall call;
};

struct InputDetails {
  std::optional<std::int64_t> cached;
};

struct Counts {
  std::int64_t input = 0;
  std::int64_t output = 0;
  InputDetails details;
};

struct Incomplete {
  std::string reason;
};

struct Response {
  std::string status;
  Incomplete incomplete;
  std::vector<json::Raw> output;
  std::optional<Counts> usage;
};

void describe(json::Object& object, Content& content) {
  object.defaulted("text", content.text);
  object.field("refusal", content.refusal);
}

void describe(json::Object& object, Item& item) {
  object.field("type", item.type);
  object.defaulted("content", item.content);
  object.defaulted("call_id", item.call.id);
  object.defaulted("name", item.call.name);
  object.defaulted("arguments", item.call.arguments);
}

void describe(json::Object& object, InputDetails& details) {
  object.field("cached_tokens", details.cached);
}

void describe(json::Object& object, Counts& counts) {
  object.field("input_tokens", counts.input);
  object.field("output_tokens", counts.output);
  object.defaulted("input_tokens_details", counts.details);
}

void describe(json::Object& object, Incomplete& incomplete) {
  object.defaulted("reason", incomplete.reason);
}

void describe(json::Object& object, Response& response) {
  object.defaulted("status", response.status);
  object.defaulted("incomplete_details", response.incomplete);
  object.field("output", response.output);
  object.field("usage", response.usage);
}

std::string user_item_of(const protocol::ChatMessage& message) {
  std::vector<std::string> parts;
  for (const auto& picture : message.pictures) {
    parts.push_back(fmt::format(R"({{"type":"input_image","image_url":{},"detail":"high"}})",
                                data_url_of(picture)));
  }
  parts.push_back(fmt::format(R"({{"type":"input_text","text":{}}})", json::encode(message.text)));
  return fmt::format(R"({{"role":"user","content":{}}})", array_of(parts));
}

net::Request request_for(const Model& model, const Chat& chat) {
  std::vector<std::string> input;
  for (const auto& message : chat.messages) {
    std::ranges::transform(message.said, std::back_inserter(input), checked_json);
    for (const auto& [call, text] : message.results) {
      input.push_back(fmt::format(R"({{"type":"function_call_output","call_id":{},"output":{}}})",
                                  json::encode(call.id), json::encode(text)));
    }
    if (!message.text.empty()) {
      input.push_back(user_item_of(message));
    }
  }
  std::vector<std::string> tools;
  for (const auto& [name, description, parameters] : chat.tools) {
    tools.push_back(fmt::format(
        R"({{"type":"function","name":{},"description":{},"parameters":{},"strict":false}})",
        json::encode(name), json::encode(description), checked_json(parameters)));
  }
  // Nothing is stored there, so reasoning must come back encrypted to be given again.
  auto body = fmt::format(R"({{"model":{},"instructions":{},"input":{},"tools":{},"store":false,)"
                          R"("include":["reasoning.encrypted_content"],"max_output_tokens":{})",
                          json::encode(model.name), json::encode(chat.instructions),
                          array_of(input), array_of(tools), k_max_reply_tokens);
  if (chat.answer_schema) {
    body +=
        fmt::format(R"(,"text":{{"format":{{"type":"json_schema","name":"answer","strict":true,)"
                    R"("schema":{}}}}})",
                    checked_json(*chat.answer_schema));
  }
  return {.target = model.endpoint.path + "/responses",
          .headers = {{"Authorization", "Bearer " + model.endpoint.key}},
          .body = body + "}"};
}

ChatReply reply_in(std::string_view body) {
  const auto response = json::decode<Response>(body, "The reply");
  if (response.status == "failed") {
    throw util::invalid("The reply says that it failed.");
  }
  ChatReply reply{.ending = response.incomplete.reason == "content_filter" ? Ending::refused
                            : response.status == "incomplete"              ? Ending::cut_short
                                                                           : Ending::whole};
  for (const auto& raw : response.output) {
    reply.said.push_back(raw.text);
    const auto item = json::decode<Item>(raw.text, "The reply");
    if (item.type == "function_call") {
      reply.calls.push_back(item.call);
    }
    for (const auto& [text, refusal] :
         item.type == "message" ? item.content : std::vector<Content>()) {
      reply.text += refusal.value_or(text);
      reply.ending = refusal ? Ending::refused : reply.ending;
    }
  }
  if (const auto& usage = response.usage) {
    reply.usage = {bounded(usage->input), bounded(usage->output), usage->details.cached};
  }
  return reply;
}

} // namespace

Dialect openai_dialect() {
  return {request_for, reply_in};
}

} // namespace vi::providers
