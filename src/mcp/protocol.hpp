#pragma once

// JSON-RPC, and the parts of MCP that this server speaks.

#include "util/json.hpp"

namespace vi::mcp {

enum class ErrorCode {
  parse_error = -32700,
  invalid_request = -32600,
  method_not_found = -32601,
  invalid_params = -32602,
};

struct Message {
  /// A string or a number, as JSON. A notification has none.
  std::optional<json::Raw> id;
  /// A response has none.
  std::optional<std::string> method;
  json::Raw params{"{}"};
};

struct InitializeParams {
  std::string protocol_version;
  std::string client_name;
};

struct CallParams {
  std::string name;
  json::Raw arguments{"{}"};
  std::optional<json::Raw> progress_token;
};

struct CancelledParams {
  json::Raw request_id;
};

void describe(json::Object& object, Message& message);
void describe(json::Object& object, InitializeParams& params);
void describe(json::Object& object, CallParams& params);
void describe(json::Object& object, CancelledParams& params);

/// The client's revision if we speak it, and else our newest.
std::string negotiate_version(const std::string& requested);
/// Batches came with one revision and went with the next.
bool allows_batches(std::string_view version);

/// The id of a message that could not be decoded, from its outline, or else null.
json::Raw salvage_id(std::string_view outline);

std::string result_message(const json::Raw& id, const json::Raw& result);
std::string error_message(const json::Raw& id, ErrorCode code, std::string_view text);
std::string progress_message(const json::Raw& token, std::int64_t progress, std::string_view text);

json::Raw initialize_result(const std::string& version, std::string_view instructions);

enum class ToolOutcome { success, failure };

/// `pictures` are JPEG files. One that cannot be read gives a text block that says so.
json::Raw tool_result(std::string text, ToolOutcome outcome,
                      const std::vector<std::string>& pictures = {});

} // namespace vi::mcp
