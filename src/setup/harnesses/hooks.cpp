#include "setup/harnesses/hooks.hpp"

#include "setup/config/nesting.hpp"
#include "setup/harnesses/program.hpp"
#include "util/lists.hpp"
#include "util/text.hpp"
#include <fmt/core.h>

namespace vi::setup {
namespace {

constexpr std::string_view k_reminder_arguments = " hook";
/// Claude Code takes 2 for a wake. The shell gives that only for news, so that no failure wakes.
constexpr std::string_view k_waiter_arguments = " wait --for claude >&2 && exit 2 || exit 0";

struct Hook {
  std::string event;
  /// What follows the program in the command.
  std::string_view arguments;
  /// The tools that the hook is for, if not all.
  std::string matcher;
};

std::vector<Hook> hooks_of(const Harness& harness) {
  std::vector<Hook> hooks{{"PostToolUse", k_reminder_arguments},
                          {"UserPromptSubmit", k_reminder_arguments},
                          {"Stop", k_reminder_arguments}};
  if (harness.is_woken_by_hook) {
    // A waiter also starts after our tools, since a turn that is interrupted has no Stop.
    hooks.insert(hooks.end(), {{"PostToolUse", k_waiter_arguments,
                                "mcp__visual-intent__(open_visual_review|check_in)"},
                               {"Stop", k_waiter_arguments},
                               {"StopFailure", k_waiter_arguments}});
  }
  return hooks;
}

/// A handler of ours. An event has a list of groups, and a group a list of handlers.
struct Registration {
  std::size_t index = 0;
  json::Raw group;
  json::Raw handler;
  std::string command;
  bool is_alone = false;
};

json::Raw member_of(const json::Raw& value, const std::string& name) {
  return value.is_object()
             ? json::decode<std::map<std::string, json::Raw>>(value.text, "A hook")[name]
             : json::Raw{};
}

/// Whether the command runs only some `visual-intent` with these arguments. A longer command is the
/// person's.
bool runs_our_hook(std::string_view command, std::string_view arguments) {
  if (!command.ends_with(arguments)) {
    return false;
  }
  std::string program(command.substr(0, command.size() - arguments.size()));
  const bool is_quoted = program.size() > 1 && program.front() == '\'' && program.back() == '\'';
  if (is_quoted) {
    program = program.substr(1, program.size() - 2);
    for (auto at = program.find("'\\''"); at != std::string::npos; at = program.find("'\\''", at)) {
      program.erase(at, 4);
    }
  }
  return program.find_first_of(is_quoted ? "'" : " ;&|") == std::string::npos &&
         fs::path(program).filename() == k_our_name;
}

std::string command_of(const Job& job, const Hook& hook) {
  return shell_command({job.machine.program}).append(hook.arguments);
}

std::optional<Registration> find_ours(const Job& job, const ConfigFile& file, const Hook& hook) {
  const auto groups = elements_of(file.get({"hooks", hook.event}).value_or(json::Raw{}));
  for (std::size_t index = 0; index < groups.size(); ++index) {
    const auto handlers = elements_of(member_of(groups[index], "hooks"));
    for (const auto& handler : handlers) {
      const auto value = member_of(handler, "command").text;
      const auto command = value.starts_with('"') ? json::decode<std::string>(value, "A hook") : "";
      if (command == command_of(job, hook) || runs_our_hook(command, hook.arguments)) {
        return Registration{index, groups[index], handler, command, handlers.size() == 1};
      }
    }
  }
  return std::nullopt;
}

json::Raw replaced(json::Raw value, const std::string& part, const std::string& replacement) {
  if (const auto at = value.text.find(part); at != std::string::npos) {
    value.text.replace(at, part.size(), replacement);
  }
  return value;
}

json::Raw new_group(const Job& job, const Hook& hook) {
  return {fmt::format(
      R"({{{}"hooks":[{{"type":"command","command":{}{}}}]}})",
      hook.matcher.empty() ? "" : R"("matcher":)" + json::encode(hook.matcher) + ",",
      json::encode(command_of(job, hook)),
      hook.arguments == k_waiter_arguments ? R"(,"asyncRewake":true,"timeout":86400)" : "")};
}

void show_hooks(Job& job, const std::vector<Hook>& hooks, const fs::path& path) {
  std::map<std::string, std::vector<json::Raw>> groups;
  for (const auto& hook : hooks) {
    groups[hook.event].push_back(new_group(job, hook));
  }
  job.report.list("In " + path.string() + ", beside what is there:",
                  excerpt(path, Syntax::json, {"hooks"}, {json::encode(groups)}));
}

void install_hooks(Job& job, const std::vector<Hook>& hooks, Row& row) {
  ConfigFile file(row.path, Syntax::json);
  std::vector<std::string> differing;
  bool had_any = false;
  for (const auto& hook : hooks) {
    const KeyPath event{"hooks", hook.event};
    const auto command = command_of(job, hook);
    const auto ours = find_ours(job, file, hook);
    had_any = had_any || ours.has_value();
    if (ours && ours->command == command) {
      continue;
    }
    util::add_once(differing, hook.event);
    if (ours) {
      file.append(event, replaced(ours->group, json::encode(ours->command), json::encode(command)));
      file.remove_element(event, ours->index);
    } else {
      file.append(event, new_group(job, hook));
    }
  }

  if (differing.empty()) {
    row.state = "current";
  } else if (had_any) {
    job.mark_repaired(row, util::join(differing, ", "));
  } else {
    job.mark_added(row);
  }
  if (job.writes()) {
    job.save_addition(file, {"hooks"});
  } else if (job.options.print_only && file.is_edited()) {
    show_hooks(job, hooks, row.path);
  }
}

void remove_hook(const Job& job, ConfigFile& file, const Hook& hook) {
  const KeyPath event{"hooks", hook.event};
  while (const auto ours = find_ours(job, file, hook)) {
    if (!ours->is_alone) {
      const auto& handler = ours->handler.text;
      const bool is_last = ours->group.text.find(handler + ",") == std::string::npos;
      file.append(event, replaced(ours->group, is_last ? "," + handler : handler + ",", ""));
    }
    file.remove_element(event, ours->index);
    if (file.get(event) == json::Raw{"[]"}) {
      file.remove(event);
    }
  }
}

void remove_hooks(Job& job, const std::vector<Hook>& hooks, Row& row) {
  ConfigFile file(row.path, Syntax::json);
  for (const auto& hook : hooks) {
    remove_hook(job, file, hook);
  }
  if (!file.is_edited()) {
    return;
  }
  job.mark_removed(row);
  if (job.writes()) {
    file.save();
    job.remove_if_empty(row.path, Syntax::json, {"hooks"});
  }
}

} // namespace

void settle_hooks(Job& job) {
  const auto settle = job.removes_hooks() ? remove_hooks : install_hooks;
  for (const auto& participant : job.participants) {
    const auto& path = participant.scope.hooks;
    if (path && job.has_hooks_to_settle(participant, *path)) {
      job.attempt({.harness = participant.harness.name, .part = "hooks", .path = *path},
                  [&](Row& row) { settle(job, hooks_of(participant.harness), row); });
    }
  }
}

} // namespace vi::setup
