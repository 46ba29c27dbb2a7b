#pragma once

// What is known of each harness. Detection, writing, status and removal all read this one table.

#include "setup/config/config_file.hpp"

namespace vi::setup {

/// The name of the server's entry, of the Skill and of the command.
constexpr const char* k_our_name = "visual-intent";

/// A key of our entry.
struct Field {
  std::string name;
  json::Raw value;
  /// The field is an array or an object that may hold more than `value` does.
  bool is_open = false;
};

/// A place where a harness looks for MCP servers.
struct ServerList {
  /// The names that the file may have. The first that exists is preferred, else the last is made.
  std::vector<fs::path> files;
  Syntax syntax = Syntax::json;
  /// The keys that the list may be under. The first is used unless the file already has another.
  std::vector<KeyPath> containers;
  std::vector<Field> fields;
  /// Only an add-on reads the list, so the harness does not depend on it.
  bool is_for_adapter = false;
  /// Claude Code rewrites this file all the time, so its command makes the changes.
  bool is_written_by_claude = false;
};

/// Where a harness looks, in a project or for the whole account.
struct Scope {
  std::vector<ServerList> servers;
  /// Every folder of skills that the harness reads, its own first.
  std::vector<fs::path> skills;
  std::optional<fs::path> hooks;
  /// The file of the plugin that wakes the harness.
  std::optional<fs::path> plugin;
  /// What is left for the person to do.
  std::string advice;
};

struct Harness {
  /// The name that `--harness` takes.
  std::string id;
  std::string name;
  bool must_be_named = false;
  std::vector<fs::path> locations;
  /// Names on PATH, or paths in which one folder may be `*`.
  std::vector<std::string> commands;
  Scope project;
  Scope global;
  std::string hooks_advice;
  /// Whether a hook that runs in the background can start a turn.
  bool is_woken_by_hook = false;
};

/// What the table depends on, besides the harnesses' own environment variables.
struct Machine {
  fs::path home;
  fs::path project;
  /// What a harness should run: our name, or a path.
  std::string program;
  /// False with `--no-hooks`.
  bool wakes_agents = true;
};

std::vector<Harness> known_harnesses(const Machine& machine);

} // namespace vi::setup
