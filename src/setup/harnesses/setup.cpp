#include "setup/harnesses/setup.hpp"

#include "setup/harnesses/detection.hpp"
#include "setup/harnesses/hooks.hpp"
#include "setup/harnesses/servers.hpp"
#include "setup/harnesses/skill.hpp"
#include "util/system/process.hpp"
#include "util/text.hpp"

#include "setup/harnesses/plugins.hpp"
#include <algorithm>

namespace vi::setup {
namespace {

bool contains(const std::vector<std::string>& words, const std::string& word) {
  return std::find(words.begin(), words.end(), word) != words.end();
}

void check(const Options& options, const std::vector<Harness>& harnesses) {
  if (options.status && (options.remove || options.print_only)) {
    throw util::invalid(std::string("--status cannot be combined with ") +
                        (options.remove ? "--remove." : "--print-only."));
  }
  std::vector<std::string> ids;
  ids.reserve(harnesses.size());
  for (const auto& harness : harnesses) {
    ids.push_back(harness.id);
  }
  for (const auto& id : options.harnesses) {
    if (!contains(ids, id)) {
      throw util::invalid("There is no harness named " + util::quote(id) + ". Choose from " +
                          util::join(ids, ", ") + ".");
    }
  }
}

/// Finds this program on PATH, but not in a folder that a harness would lack: a relative one, or
/// one that npm adds for a single command.
std::optional<fs::path> program_on_path() {
  const auto found = util::find_program(k_our_name);
  return found && found->is_absolute() &&
                 !found->parent_path().native().ends_with("/node_modules/.bin")
             ? found
             : std::nullopt;
}

Machine this_machine(const Options& options) {
  const auto home = util::environment_variable("HOME");
  if (!home) {
    throw util::invalid("HOME is not set, so no harness's configuration can be found.");
  }
  // The project is the current folder, not the top of the work tree: pi and Claude Code read their
  // settings only where they start.
  return {.home = fs::absolute(*home),
          .project = fs::current_path(),
          .program = program_on_path() ? k_our_name : util::own_executable().string(),
          .wakes_agents = options.hooks};
}

Role role_of(const Options& options, const Harness& harness, bool is_present) {
  if (!options.harnesses.empty()) {
    return contains(options.harnesses, harness.id) ? Role::chosen : Role::bystander;
  }
  if (is_present && !harness.must_be_named) {
    return Role::chosen;
  }
  return options.status || options.remove ? Role::swept : Role::bystander;
}

void enrol(Job& job, const Harness& harness) {
  const auto detection = detect(harness);
  const bool is_present = !detection.matched.empty();
  const auto role = role_of(job.options, harness, is_present);
  job.participants.push_back(
      {harness, job.options.global ? harness.global : harness.project, is_present, role});

  if (harness.must_be_named && role != Role::chosen) {
    return;
  }
  job.report.harnesses.push_back({harness.name, is_present ? "found" : "not found",
                                  is_present ? util::join(detection.matched, ", ")
                                             : "checked " + util::join(detection.checked, ", ")});
}

void note_absence(Job& job) {
  for (const auto& one : job.participants) {
    if (one.is_present && (one.role == Role::chosen || !one.harness.must_be_named)) {
      return;
    }
  }
  job.report.note("No harness was found.");
  if (!job.options.harnesses.empty() || job.options.status || job.options.remove) {
    return;
  }
  job.report.note(
      job.options.global
          ? "Nothing was written. A harness is a coding agent's program: install one, or "
            "name one, as with --harness claude. Any other MCP host can run `visual-intent mcp`."
          : "The shared .mcp.json is set up anyway, for any harness that reads it.");
}

void note_folder(Job& job) {
  const auto& project = job.machine.project;
  if (project == identity_of(job.machine.home)) {
    job.report.note("This is your home folder, where some project files are also the global ones. "
                    "For every project, use --global.");
    return;
  }
  for (auto above = project; above.has_relative_path(); above = above.parent_path()) {
    std::error_code missing;
    if (!fs::exists(above / ".git", missing)) {
      continue;
    }
    if (above != project) {
      job.report.note("This is for agents started in this folder. For those started in " +
                      above.string() + ", run setup there.");
    }
    return;
  }
}

void note_global_setups(Job& job) {
  for (const auto& participant : job.participants) {
    const auto& harness = participant.harness;
    const auto& files = harness.global.servers.front().files;
    if (participant.role == Role::chosen && std::any_of(files.begin(), files.end(), mentions_us) &&
        has_server({harness, harness.global})) {
      job.report.note(harness.name + " also has a global entry: see setup --global --status.");
    }
  }
}

void note_next_steps(Job& job) {
  for (const auto& participant : job.participants) {
    if (participant.role == Role::chosen) {
      job.report.note(participant.scope.advice);
    }
  }
  const auto on_path = program_on_path();
  if (!on_path) {
    job.report.note("visual-intent is not on PATH, so entries run " + job.machine.program + ".");
  } else if (identity_of(*on_path) != identity_of(util::own_executable())) {
    job.report.note("Entries run the visual-intent on PATH, " + on_path->string() +
                    ", rather than this one.");
  }
}

void note_waking(Job& job) {
  for (const auto& [harness, scope, is_present, role] : job.participants) {
    if (role != Role::chosen) {
      continue;
    }
    if (!scope.hooks && !scope.plugin) {
      job.report.note(harness.name +
                      " cannot be woken, so the review gives you a sentence to paste.");
    } else if (job.options.hooks) {
      job.report.note("With the hooks and plugins, what you send wakes an idle agent. --no-hooks "
                      "leaves them out.");
      job.report.note(harness.hooks_advice);
    } else {
      job.report.note("With --no-hooks, nothing wakes an idle agent or reminds a busy one.");
    }
  }
}

} // namespace

Report set_up(const Options& options) {
  Job job{.options = options, .machine = this_machine(options)};
  const auto harnesses = known_harnesses(job.machine);
  check(options, harnesses);
  for (const auto& harness : harnesses) {
    enrol(job, harness);
  }
  note_absence(job);
  if (!options.global) {
    job.report.project = job.machine.project;
    note_folder(job);
    note_global_setups(job);
  }

  settle_servers(job);
  if (!options.status && !options.remove && !job.report.rows.empty()) {
    note_next_steps(job);
  }
  if (!options.no_skill) {
    settle_skills(job);
  }
  settle_hooks(job);
  settle_plugins(job);
  if (!options.status && !options.remove) {
    note_waking(job);
  }

  if (options.remove && job.report.rows.empty()) {
    job.report.note("There was nothing to remove.");
  }
  if (options.print_only) {
    job.report.note("Nothing was written, because of --print-only.");
  }
  return job.report;
}

} // namespace vi::setup
