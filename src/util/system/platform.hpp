#pragma once

// Every call that differs between Linux and macOS, but for inotify, which
// artifact/watching/folder_events.cpp has. Each system has a file that defines these.

#include "util/system/clock.hpp"
#include "util/system/files.hpp"

#include <spawn.h>
#include <sys/stat.h>

#include <optional>
#include <string>

namespace vi::util::platform {

bool is_macos();

/// What to poll a socket for, to hear that its peer has gone without reading from it.
short hang_up_event();

/// This process's variables, each as `NAME=value`. Hold the environment's lock while using them.
char** variables();

fs::path own_executable();

/// Empty where the system does not say.
fs::path executable_of(std::int64_t pid);

struct Process {
  std::int64_t parent = 0;
  /// What the process calls itself, which may be cut short.
  std::string title;
  /// Tells the process from others that have had its pid.
  std::int64_t start = 0;
  /// 0 if unknown.
  Timestamp started_at = 0;
};

std::optional<Process> find_process(std::int64_t pid);

/// Has a spawned program inherit only the descriptors that `actions` has given it so far.
void close_other_descriptors(posix_spawn_file_actions_t& actions, posix_spawnattr_t& attributes);

/// Closes them with one call, if the system has one. Safe between `fork` and `exec`.
bool try_close_range_from(int first);

/// Has the orphans of this process's descendants come to it, where the system can.
void adopt_orphans();

timespec modified_at(const struct stat& status);
timespec changed_at(const struct stat& status);

} // namespace vi::util::platform
