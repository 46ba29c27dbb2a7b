#include "mcp/agent.hpp"

#include "browser/process/default_browser.hpp"
#include "control/check_control.hpp"
#include "control/connection.hpp"
#include "control/forwarding.hpp"
#include "control/page_tool_control.hpp"
#include "control/sandbox_notice.hpp"
#include "mcp/arguments.hpp"
#include "mcp/check_progress.hpp"
#include "mcp/tool_list.hpp"
#include "util/crypto.hpp"

#include <algorithm>

namespace vi::mcp {
namespace {

using namespace std::chrono_literals;
using std::chrono::milliseconds;
using std::chrono::steady_clock;

constexpr std::array<std::string_view, 7> k_tools{
    "open_visual_review", "check_in",        "get_intent_status", "acknowledge_intent",
    "check_artifact",     "list_page_tools", "call_page_tool"};

constexpr auto k_reconnect_interval = 100ms;

template <class Arguments>
Arguments read(const json::Raw& arguments) {
  return json::decode<Arguments>(arguments.text, "The arguments");
}

/// The current directory, which the host's roots may have changed since this process started.
std::string working_directory() {
  std::error_code deleted;
  return fs::current_path(deleted);
}

milliseconds default_hold(const CallContext& context) {
  const auto& host = context.host;
  return control::hold_setting().value_or(context.sends_progress ? host.hold_with_progress
                                                                 : host.silent_hold);
}

std::optional<control::ToolAnswer> check_artifact(const control::DataDirectory& data,
                                                  control::CheckToolRequest request,
                                                  const CallContext& context) {
  for (auto* path : {&request.arguments.path, &request.arguments.source_root}) {
    if (*path) {
      *path = control::absolute_path(**path);
    }
  }
  request.id = util::random_id("chk");
  request.timeout_ms =
      (context.sends_progress ? context.host.hold_with_progress : context.host.silent_hold).count();
  const CheckProgress progress(data, request.id, context);
  // Try twice, in case the service dies or is replaced meanwhile.
  for (int attempt = 0; attempt < 2; ++attempt) {
    auto answer = control::Connection::on_demand(data).try_call(
        request, control::k_check_extra_wait, context.abandoned.fd());
    if (answer || context.abandoned.wait(0ms)) {
      return answer;
    }
  }
  throw control::lost_service(data);
}

std::optional<control::ToolAnswer> use_page_tools(const control::DataDirectory& data,
                                                  const control::PageToolRequest& request,
                                                  const CallContext& context) {
  auto answer = control::Connection::on_demand(data).try_call(request, control::k_page_call_time,
                                                              context.abandoned.fd());
  if (!answer && !context.abandoned.wait(0ms)) {
    throw util::unavailable("The service stopped meanwhile. It is NOT KNOWN whether anything ran "
                            "in the page, and it is not retried.");
  }
  return answer;
}

} // namespace

Agent::Agent() : m_data(control::DataDirectory::from_environment()) {
  m_conversations.try_emplace("", m_data);
}

json::Raw Agent::tool_list() {
  return json::decode<json::Raw>(embedded_tools().front().bytes, "The list of tools");
}

std::string_view Agent::instructions() {
  return "visual-intent lets the person point at a live page and send you notes, each with its "
         "source line. Open one with open_visual_review. While a review is open, call check_in "
         "between your own steps, before you finish, and when you are told that there is news. "
         "Acknowledge what you read, then edit the source. The person watches the review and not "
         "your terminal, so ask and answer with acknowledge_intent. Only the person closes an "
         "Annotation, and whoever holds the review URL acts as them, so never open it. Before you "
         "call a design done, see it with check_artifact, and spend at most two rounds on fixes.";
}

bool Agent::has_tool(std::string_view name) {
  return std::ranges::find(k_tools, name) != k_tools.end();
}

std::optional<control::ToolAnswer> Agent::call(std::string_view tool, const json::Raw& arguments,
                                               const CallContext& context) {
  if (tool == "open_visual_review") {
    return open(read<OpenArguments>(arguments), context);
  }
  if (tool == "check_artifact") {
    auto answer =
        check_artifact(m_data, {{read<check::Arguments>(arguments), working_directory()}}, context);
    const bool is_text = answer && !answer->text.starts_with('{');
    if (const auto notice = is_text ? control::first_sandbox_notice(m_data) : std::nullopt) {
      answer.value().text += "\n\n" + *notice;
    }
    return answer;
  }
  if (tool == "check_in") {
    const auto given = read<CheckInArguments>(arguments);
    return check_in({.agent = identify(context, given.agent_id),
                     .format = given.format,
                     .session_id = given.session_id,
                     .cursor = given.cursor,
                     .wait_ms = given.wait.value_or(0ms).count(),
                     .max_images = given.max_images},
                    context);
  }
  if (tool == "list_page_tools" || tool == "call_page_tool") {
    const auto given = read<PageToolArguments>(arguments);
    if (tool == "call_page_tool" && !given.name) {
      throw util::invalid("`name` is missing. list_page_tools gives the names.");
    }
    return use_page_tools(m_data,
                          {identify(context, given.agent_id), given.format, given.session_id,
                           given.name, given.arguments},
                          context);
  }
  if (tool == "get_intent_status") {
    const auto given = read<StatusArguments>(arguments);
    return control::call(m_data, control::IntentStatusRequest{identify(context, given.agent_id),
                                                              given.format, given.intent,
                                                              given.from, given.max_images});
  }
  const auto given = read<AcknowledgeArguments>(arguments);
  return control::call(m_data, control::AcknowledgeRequest{
                                   identify(context, given.agent_id), given.format, given.intent,
                                   given.message, given.question, given.options});
}

std::optional<control::ToolAnswer> Agent::open(const OpenArguments& arguments,
                                               const CallContext& context) {
  const auto hold = arguments.wait ? *arguments.wait : default_hold(context);
  const auto started = steady_clock::now();
  const control::OpenRequest request{
      .path = arguments.path ? control::absolute_path(*arguments.path) : "",
      .url = arguments.url,
      .root = arguments.source_root ? control::absolute_path(*arguments.source_root) : "",
      .working_directory = working_directory(),
      .agent = identify(context, arguments.agent_id),
      .capabilities = arguments.capabilities};
  const auto opened = control::call(m_data, request);
  context.report("Waiting for the person at " + opened.review_url);

  control::Opening opening{opened.reused, opened.remarks};
  const bool is_watched =
      opened.tab_connected ||
      (is_worth_launching(opened) && browser::open_in_default_browser(opened.launch_url));
  opening.is_shown = is_watched;
  if (!is_watched) {
    opening.remarks.insert(opening.remarks.begin(),
                           "No tab is connected, so give the person that URL." +
                               control::forwarding_hint(opened.ports));
  }
  if (auto notice = control::first_sandbox_notice(m_data)) {
    opening.remarks.push_back(std::move(*notice));
  }
  // By default, hold only if the review is shown: otherwise the person needs the URL at once.
  const auto left = std::chrono::ceil<milliseconds>(hold - (steady_clock::now() - started));
  const bool holds = hold > 0ms && (is_watched || arguments.wait);
  return check_in({.agent = *request.agent,
                   .format = arguments.format,
                   .session_id = opened.session_id,
                   .wait_ms = holds ? std::max(left, 1ms).count() : 0,
                   .opening = opening,
                   .max_images = arguments.max_images},
                  context);
}

std::optional<control::ToolAnswer> Agent::check_in(control::CheckInRequest request,
                                                   const CallContext& context) {
  const auto deadline = steady_clock::now() + milliseconds(request.wait_ms);
  request.received = conversation_of(context).received();
  while (request.wait_ms > 0) {
    // A service that crashed is started again. One that was stopped left no record, and is waited
    // for: a held call must not undo `visual-intent stop`.
    const bool was_stopped = request.resumed && !control::read_record(m_data);
    if (!was_stopped) {
      auto answer = control::Connection::on_demand(m_data).try_call(
          request, milliseconds(request.wait_ms), context.abandoned.fd());
      if (answer) {
        return answer;
      }
    }
    if (context.abandoned.wait(k_reconnect_interval)) {
      return std::nullopt;
    }
    request.resumed = true;
    request.wait_ms = std::chrono::ceil<milliseconds>(deadline - steady_clock::now()).count();
  }
  return control::call(m_data, request);
}

/// False if the last browser that this agent launched never connected: a second would not help.
bool Agent::is_worth_launching(const control::Opened& opened) {
  const std::lock_guard lock(m_mutex);
  const auto [launch, is_first] = m_launches.try_emplace(opened.session_id, opened.last_tab);
  const bool has_had_tab = std::exchange(launch->second, opened.last_tab) != opened.last_tab;
  return control::may_open_browser() && (is_first || has_had_tab);
}

Conversation& Agent::conversation_of(const CallContext& context) {
  const std::lock_guard lock(m_mutex);
  const auto name = context.host.is_codex ? context.thread.value_or("") : "";
  return m_conversations.try_emplace(name, m_data).first->second;
}

control::AgentIdentity Agent::identify(const CallContext& context,
                                       std::optional<std::string> label) {
  return conversation_of(context).identify(context, working_directory(), std::move(label));
}

} // namespace vi::mcp
