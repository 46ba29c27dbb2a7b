#include "control/lineage.hpp"

#include "util/system/files.hpp"
#include "util/text.hpp"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <fstream>

namespace vi::control {
namespace {

/// Programs that only run a command for their parent.
constexpr std::array<std::string_view, 10> k_shells{"sh",   "ash", "bash", "busybox", "dash",
                                                    "fish", "ksh", "nu",   "timeout", "zsh"};

struct Process {
  std::int64_t parent = 0;
  /// When the process started, in clock ticks since the system did.
  std::int64_t start = 0;
  /// Also true of npx, which calls itself `npm exec`.
  bool is_shell = false;
};

bool is_shell(std::int64_t pid) {
  const std::string name = executable_of(pid).filename();
  // After an upgrade, " (deleted)" follows the name.
  return std::ranges::find(k_shells, name.substr(0, name.find(' '))) != k_shells.end();
}

/// Returns nothing on a system without Linux's /proc.
std::optional<Process> find_process(std::int64_t pid) {
  const auto folder = fs::path("/proc") / std::to_string(pid);
  std::string line;
  std::ifstream stat(folder / "stat");
  std::getline(stat, line, '\0');

  // Fields are counted from the end of the process's name, which may hold spaces and brackets.
  constexpr std::size_t parent_field = 2;
  constexpr std::size_t start_field = 20;
  const auto fields = util::split(std::string_view(line).substr(line.rfind(')') + 1), ' ');
  if (fields.size() <= start_field) {
    return std::nullopt;
  }
  return Process{.parent = util::parse_integer(fields[parent_field]).value_or(0),
                 .start = util::parse_integer(fields[start_field]).value_or(0),
                 .is_shell = is_shell(pid) || line.find("(npm exec") != std::string::npos};
}

util::Timestamp start_time_of(const Process& process) {
  double uptime_seconds = 0;
  std::ifstream uptime("/proc/uptime");
  if (!(uptime >> uptime_seconds)) {
    return 0;
  }
  const auto booted_at = util::now() - static_cast<std::int64_t>(uptime_seconds * 1000);
  return booted_at + process.start * 1000 / ::sysconf(_SC_CLK_TCK);
}

} // namespace

fs::path executable_of(std::int64_t pid) {
  std::error_code hidden;
  return fs::read_symlink(fs::path("/proc") / std::to_string(pid) / "exe", hidden);
}

Lineage own_lineage() {
  std::int64_t pid = ::getppid();
  Lineage lineage{.host_pid = pid};
  while (const auto process = find_process(pid)) {
    lineage.ancestors.push_back(std::to_string(pid) + "@" + std::to_string(process->start));
    if (!process->is_shell) {
      lineage.host_pid = pid;
      lineage.host_started_at = start_time_of(*process);
      break;
    }
    pid = process->parent;
  }
  return lineage;
}

} // namespace vi::control
