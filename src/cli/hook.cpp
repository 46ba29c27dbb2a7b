#include "cli/hook.hpp"

#include "cli/commands.hpp"
#include "cli/hook_event.hpp"
#include "delivery/reminders.hpp"
#include "mcp/agent.hpp"
#include "util/system/process.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>

namespace vi::cli {
namespace {

using delivery::News;

constexpr unsigned k_seconds_for_event = 3;
constexpr unsigned k_seconds_for_store = 1;

/// Ends the process quietly after `seconds`, whatever it is waiting for. 0 cancels the alarm.
void give_up_after(unsigned seconds) {
  static_cast<void>(std::signal(SIGALRM, [](int /*signal*/) { std::_Exit(EXIT_SUCCESS); }));
  ::alarm(seconds);
}

/// Matches only the tool in `mcp__SERVER__TOOL`, since the person may have renamed the server.
bool is_review_tool(std::string_view name) {
  const auto separator = name.rfind("__");
  const auto tool = separator == std::string_view::npos ? name : name.substr(separator + 2);
  // A check's result has no news of a review.
  return mcp::Agent::has_tool(tool) && tool != "check_artifact";
}

bool may_remind(const HookEvent& event) {
  // A subagent that checked in would take direction that is meant for the main conversation.
  if (event.subagent) {
    return false;
  }
  if (event.name == "PostToolUse") {
    return !is_review_tool(event.tool);
  }
  return event.name == "UserPromptSubmit" || (event.name == "Stop" && !event.was_held_back);
}

delivery::HookCaller caller_of(const HookEvent& event) {
  // Claude Code's `cwd` follows the agent's `cd`, even out of the project.
  const auto folder = util::environment_variable("CLAUDE_PROJECT_DIR")
                          .value_or(event.working_directory.value_or("."));
  return {.lineage = control::own_lineage(), .folder = folder, .thread = event.thread};
}

std::string answer_to(const HookEvent& event, News news) {
  const auto* text =
      news == News::stop_request
          ? "The person asks you to stop. Call the visual-intent tool check_in now."
          : "The person has sent new direction. Call the visual-intent tool check_in to get it.";
  if (event.name == "Stop") {
    return fmt::format(R"({{"decision":"block","reason":"{}"}})", text);
  }
  return fmt::format(
      R"({{"hookSpecificOutput":{{"hookEventName":"{}","additionalContext":"{}"}}}})", event.name,
      text);
}

} // namespace

void hook() {
  if (::isatty(STDIN_FILENO) != 0) {
    remark("This command reads an event from Claude Code or Codex. `setup` registers it.");
    return;
  }
  try {
    give_up_after(k_seconds_for_event);
    const auto event = read_hook_event(STDIN_FILENO);
    if (!may_remind(event)) {
      return;
    }
    give_up_after(k_seconds_for_store);
    const auto data = control::DataDirectory::from_environment();
    const auto news = delivery::news_for(data, caller_of(event));
    give_up_after(0);
    if (news != News::none) {
      print_line(answer_to(event, news));
    }
  } catch (const std::exception&) {
    // Say nothing, or a host would show the failure after every tool call. The tools and `status`
    // report it.
    return;
  }
}

} // namespace vi::cli
