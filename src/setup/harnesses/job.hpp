#pragma once

// One run of `setup`, as the steps for servers, Skills, hooks and plugins share it.

#include "setup/harnesses/harness.hpp"

#include "setup/harnesses/options.hpp"
#include "setup/harnesses/report.hpp"
#include <functional>

namespace vi::setup {

enum class Role {
  /// The harness was named, or was found when none is named.
  chosen,
  /// The harness is searched for what an earlier run left, and not mentioned if there is nothing.
  swept,
  /// The harness must not be touched, or broken.
  bystander,
};

struct Participant {
  Harness harness;
  Scope scope;
  bool is_present = false;
  Role role = Role::bystander;
};

struct Job {
  Options options;
  Machine machine;
  std::vector<Participant> participants;
  Report report;

  bool writes() const {
    return !options.status && !options.print_only;
  }

  /// Hooks include plugins.
  bool removes_hooks() const {
    return options.remove || !options.hooks;
  }
  /// Whether this run has to look at the file that holds a harness's hooks or its plugin.
  bool has_hooks_to_settle(const Participant& participant, const fs::path& path) const;

  /// Runs `step`, which fills in the row. A row left without a state is dropped, and a failure is
  /// reported as a refusal.
  void attempt(Row row, const std::function<void(Row&)>& step);

  /// Each `mark_` method gives the row the state that suits the kind of run.
  void mark_added(Row& row) const;
  void mark_repaired(Row& row, const std::string& what) const;
  void mark_removed(Row& row) const;

  /// Saves a file that we have added to, inside `container`.
  void save_addition(ConfigFile& file, const KeyPath& container) const;
  /// Removes the object at `key`, those around it and then the file, while each is empty. A file
  /// that was there before is put back as it was.
  void remove_if_empty(const fs::path& path, Syntax syntax, KeyPath key) const;
  /// Removes `folder` and those above it while they are empty and inside the project.
  void prune(fs::path folder) const;
};

/// A path that is the same for every spelling of a place, whether or not the place exists.
fs::path identity_of(const fs::path& path);

/// Whether the file has our name in it. Only then is it examined for a harness that was not chosen.
bool mentions_us(const fs::path& path);

/// A file that holds only `value` at `key`, to show without the person's own settings.
std::string excerpt(const fs::path& path, Syntax syntax, const KeyPath& key,
                    const json::Raw& value);

} // namespace vi::setup
