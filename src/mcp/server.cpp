#include "mcp/server.hpp"

#include "mcp/calls.hpp"
#include "mcp/stateless.hpp"
#include "util/key_variables.hpp"
#include "util/system/process.hpp"
#include "util/text.hpp"

#include <unistd.h>

namespace vi::mcp {
namespace {

/// Gathers the answers to a batch, and writes them as one line when the last is in.
class Batch {
public:
  Batch(LineWriter& output, std::size_t size) : m_output(output), m_awaited(size) {}

  void add(std::optional<std::string> answer) {
    const std::lock_guard lock(m_mutex);
    if (answer) {
      m_answers.push_back(std::move(*answer));
    }
    if (--m_awaited == 0 && !m_answers.empty()) {
      m_output.write("[" + util::join(m_answers, ",") + "]");
    }
  }

private:
  LineWriter& m_output;
  std::mutex m_mutex;
  std::size_t m_awaited;
  std::vector<std::string> m_answers;
};

/// Unsets the variables that are empty or literally `$NAME`, which is how Gemini CLI passes one
/// that its entry lists and its own environment lacks.
void drop_unexpanded_variables() {
  for (const char* name : util::k_secret_like_variables) {
    const auto value = util::environment_variable(name);
    if (!value || *value == std::string("$") + name) {
      ::unsetenv(name);
    }
  }
}

class Server {
public:
  explicit Server(Options options) : m_options(options) {}

  void receive(const LineReader::Line& line) {
    if (line.too_long) {
      refuse(line, ErrorCode::invalid_request, "The message is larger than the limit of 4 MB.");
      return;
    }
    if (util::trim(line.text).empty()) {
      return;
    }
    try {
      const auto parsed = json::decode<json::Raw>(line.text, "The message");
      if (parsed.text.starts_with('[')) {
        receive_batch(parsed);
        return;
      }
      receive_one(parsed, [this](std::optional<std::string> answer) {
        if (answer) {
          m_output.write(std::move(*answer));
        }
      });
    } catch (const util::Failure& failure) {
      const bool is_limit = failure.kind() == util::Failure::Kind::too_large;
      refuse(line, is_limit ? ErrorCode::invalid_request : ErrorCode::parse_error, failure.what());
    }
  }

private:
  void refuse(const LineReader::Line& line, ErrorCode code, std::string_view reason) {
    m_output.write(error_message(salvage_id(line.outline.text()), code, reason));
  }

  void receive_batch(const json::Raw& parsed) {
    const auto messages = json::decode<std::vector<json::Raw>>(parsed.text, "The batch");
    if (messages.empty() || !allows_batches(m_version)) {
      const auto* reason = messages.empty() ? "The batch is empty."
                                            : "Only protocol revision 2025-03-26 has batches.";
      m_output.write(error_message({}, ErrorCode::invalid_request, reason));
      return;
    }
    const auto batch = std::make_shared<Batch>(m_output, messages.size());
    for (const auto& message : messages) {
      receive_one(message, [batch](auto answer) { batch->add(std::move(answer)); });
    }
  }

  void receive_one(const json::Raw& parsed, const Reply& reply) {
    Message message;
    try {
      message = json::decode<Message>(parsed.text, "The message");
    } catch (const util::Failure& failure) {
      reply(error_message(salvage_id(parsed.text), ErrorCode::invalid_request, failure.what()));
      return;
    }
    try {
      if (message.method && message.id) {
        answer(*message.id, *message.method, message.params, reply);
        return;
      }
      if (message.method == "notifications/cancelled") {
        m_calls.cancel(params_of<CancelledParams>(message.params).request_id);
      } else if (message.method == "notifications/initialized" && m_has_roots) {
        m_workspace.ask();
      } else if (!message.method) {
        m_workspace.take_answer(message);
      }
      reply(std::nullopt);
    } catch (const util::Failure& failure) {
      reply(message.id ? std::optional(
                             error_message(*message.id, ErrorCode::invalid_params, failure.what()))
                       : std::nullopt);
    }
  }

  void answer(const json::Raw& id, const std::string& method, const json::Raw& params,
              const Reply& reply) {
    if (method == "initialize") {
      const auto given = params_of<InitializeParams>(params);
      m_version = negotiate_version(given.protocol_version);
      m_host = recognize_host(given.client_name);
      m_has_roots = given.has_roots;
      reply(result_message(id, initialize_result(m_version, Agent::instructions())));
      return;
    }
    const auto meta = read_request_meta(params);
    if (meta.version && !is_supported_version(*meta.version)) {
      reply(unsupported_version_message(id, *meta.version));
      return;
    }
    const auto era = era_of(method, meta);
    // The client's name is optional, and a process has one host, so the last name given stands.
    if (meta.client_name) {
      m_host = recognize_host(*meta.client_name);
    }
    if (method == "server/discover") {
      reply(result_message(id, cacheable(discover_result(Agent::instructions()), era)));
    } else if (method == "ping" && era == Era::handshake) {
      reply(result_message(id, {"{}"}));
    } else if (method == "tools/list") {
      reply(result_message(id, cacheable(Agent::tool_list(), era)));
    } else if (method == "tools/call") {
      auto given = params_of<CallParams>(params);
      if (!Agent::has_tool(given.name)) {
        throw util::invalid("There is no tool " + util::quote(given.name) + ".");
      }
      given.era = era;
      m_host.is_woken_by_server = m_host.is_codex && !m_options.no_wake;
      m_calls.start(id, std::move(given), m_host, reply);
    } else {
      reply(error_message(id, ErrorCode::method_not_found,
                          "There is no method " + util::quote(method) + "."));
    }
  }

  template <class Params>
  static Params params_of(const json::Raw& params) {
    return json::decode<Params>(params.text, "The params");
  }

  Options m_options;
  std::string m_version;
  Host m_host = recognize_host("");
  LineWriter m_output{STDOUT_FILENO};
  bool m_has_roots = false;
  Workspace m_workspace{m_output};
  Calls m_calls{m_output, m_workspace};
};

} // namespace

void serve_stdio(Options options) {
  drop_unexpanded_variables();
  Server server(options);
  LineReader input(STDIN_FILENO);
  while (const auto line = input.next()) {
    server.receive(*line);
  }
}

} // namespace vi::mcp
