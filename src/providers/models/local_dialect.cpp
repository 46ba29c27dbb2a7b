#include "providers/models/dialect.hpp"

#include "util/failure.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace vi::providers {
namespace {

struct Function {
  std::string name;
  /// JSON text, though some servers give the object itself.
  json::Raw arguments;
};

struct Call {
  std::string id;
  Function function;
};

struct Message {
  std::string content;
  std::string refusal;
  std::vector<Call> tool_calls;
};

struct Choice {
  Message message;
  std::string finish_reason;
};

struct Counts {
  std::int64_t prompt = 0;
  std::int64_t completion = 0;
};

struct Completion {
  std::vector<Choice> choices;
  std::optional<Counts> usage;
};

void describe(json::Object& object, Function& function) {
  object.field("name", function.name);
  object.defaulted("arguments", function.arguments);
}

void describe(json::Object& object, Call& call) {
  object.defaulted("id", call.id);
  object.field("function", call.function);
}

void describe(json::Object& object, Message& message) {
  object.defaulted("content", message.content);
  object.defaulted("refusal", message.refusal);
  object.defaulted("tool_calls", message.tool_calls);
}

void describe(json::Object& object, Choice& choice) {
  object.field("message", choice.message);
  object.defaulted("finish_reason", choice.finish_reason);
}

void describe(json::Object& object, Counts& counts) {
  object.defaulted("prompt_tokens", counts.prompt);
  object.defaulted("completion_tokens", counts.completion);
}

void describe(json::Object& object, Completion& completion) {
  object.field("choices", completion.choices);
  object.field("usage", completion.usage);
}

/// Plain text where there is no picture, since a server for a text model may take nothing else.
std::string content_of(const protocol::ChatMessage& message) {
  if (message.pictures.empty()) {
    return json::encode(message.text);
  }
  std::vector<std::string> parts;
  for (const auto& picture : message.pictures) {
    parts.push_back(
        fmt::format(R"({{"type":"image_url","image_url":{{"url":{}}}}})", data_url_of(picture)));
  }
  parts.push_back(fmt::format(R"({{"type":"text","text":{}}})", json::encode(message.text)));
  return array_of(parts);
}

net::Request request_for(const Model& model, const Chat& chat) {
  std::vector messages{
      fmt::format(R"({{"role":"system","content":{}}})", json::encode(chat.instructions))};
  for (const auto& message : chat.messages) {
    std::ranges::transform(message.said, std::back_inserter(messages), checked_json);
    for (const auto& [call, text] : message.results) {
      messages.push_back(fmt::format(R"({{"role":"tool","tool_call_id":{},"content":{}}})",
                                     json::encode(call.id), json::encode(text)));
    }
    if (!message.text.empty()) {
      messages.push_back(fmt::format(R"({{"role":"user","content":{}}})", content_of(message)));
    }
  }
  std::vector<std::string> tools;
  for (const auto& [name, description, parameters] : chat.tools) {
    tools.push_back(fmt::format(
        R"({{"type":"function","function":{{"name":{},"description":{},"parameters":{}}}}})",
        json::encode(name), json::encode(description), checked_json(parameters)));
  }
  auto body =
      fmt::format(R"({{"model":{},"messages":{})", json::encode(model.name), array_of(messages));
  if (!tools.empty()) {
    body += R"(,"tools":)" + array_of(tools);
  }
  if (chat.answer_schema) {
    body += fmt::format(R"(,"response_format":{{"type":"json_schema","json_schema":)"
                        R"({{"name":"answer","strict":true,"schema":{}}}}})",
                        checked_json(*chat.answer_schema));
  }
  net::Request request{.target = model.endpoint.path + "/chat/completions", .body = body + "}"};
  if (!model.endpoint.key.empty()) {
    request.headers.emplace_back("Authorization", "Bearer " + model.endpoint.key);
  }
  return request;
}

/// Some local models write their reasoning before the answer, between tags.
std::string without_reasoning(const std::string& content) {
  constexpr std::string_view end = "</think>";
  if (const auto at = content.rfind(end); at != std::string::npos) {
    return content.substr(at + end.size());
  }
  return content.starts_with("<think>") ? "" : content;
}

ChatReply reply_in(std::string_view body) {
  const auto [choices, usage] = json::decode<Completion>(body, "The reply");
  if (choices.empty()) {
    throw util::invalid("The reply has no choices.");
  }
  const auto& [message, reason] = choices.front();
  const bool is_refused = !message.refusal.empty() || reason == "content_filter";
  ChatReply reply{.text = without_reasoning(message.content) + message.refusal,
                  .ending = is_refused           ? Ending::refused
                            : reason == "length" ? Ending::cut_short
                                                 : Ending::whole};
  std::vector<std::string> calls;
  for (const auto& [id, function] : message.tool_calls) {
    const auto& given = function.arguments.text;
    const auto arguments =
        given.starts_with('"') ? json::decode<std::string>(given, "A call") : given;
    reply.calls.push_back({id, function.name, arguments});
    calls.push_back(
        fmt::format(R"({{"id":{},"type":"function","function":{{"name":{},"arguments":{}}}}})",
                    json::encode(id), json::encode(function.name), json::encode(arguments)));
  }
  reply.said = {fmt::format(R"({{"role":"assistant","content":{}{}}})", json::encode(reply.text),
                            calls.empty() ? "" : R"(,"tool_calls":)" + array_of(calls))};
  if (usage) {
    reply.usage = {bounded(usage->prompt), bounded(usage->completion)};
  }
  return reply;
}

} // namespace

Dialect local_dialect() {
  return {request_for, reply_in};
}

} // namespace vi::providers
