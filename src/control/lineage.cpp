#include "control/lineage.hpp"

#include "util/system/platform.hpp"

#include <unistd.h>

#include <algorithm>
#include <array>

namespace vi::control {
namespace {

/// Programs that only run a command for their parent.
constexpr std::array<std::string_view, 10> k_shells{"sh",   "ash", "bash", "busybox", "dash",
                                                    "fish", "ksh", "nu",   "timeout", "zsh"};

/// Also true of npx, which calls itself `npm exec`.
bool is_shell(std::int64_t pid, const util::platform::Process& process) {
  const std::string name = util::platform::executable_of(pid).filename();
  // After an upgrade, " (deleted)" follows the name.
  return std::ranges::find(k_shells, name.substr(0, name.find(' '))) != k_shells.end() ||
         process.title.starts_with("npm exec");
}

} // namespace

Lineage own_lineage() {
  std::int64_t pid = ::getppid();
  Lineage lineage{.host_pid = pid};
  while (const auto process = util::platform::find_process(pid)) {
    lineage.ancestors.push_back(std::to_string(pid) + "@" + std::to_string(process->start));
    if (!is_shell(pid, *process)) {
      lineage.host_pid = pid;
      lineage.host_started_at = process->started_at;
      break;
    }
    pid = process->parent;
  }
  return lineage;
}

} // namespace vi::control
