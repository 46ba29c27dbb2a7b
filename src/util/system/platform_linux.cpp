#include "util/system/platform.hpp"

#ifdef __linux__

#include "util/text.hpp"

#include <poll.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <fstream>

namespace vi::util::platform {
namespace {

Timestamp time_of_tick(std::int64_t ticks_since_boot) {
  double uptime_seconds = 0;
  std::ifstream uptime("/proc/uptime");
  if (!(uptime >> uptime_seconds)) {
    return 0;
  }
  const auto booted_at = now() - static_cast<std::int64_t>(uptime_seconds * 1000);
  return booted_at + ticks_since_boot * 1000 / ::sysconf(_SC_CLK_TCK);
}

} // namespace

bool is_macos() {
  return false;
}

short hang_up_event() {
  return POLLRDHUP;
}

char** variables() {
  return environ;
}

fs::path own_executable() {
  std::error_code unknown;
  return fs::read_symlink("/proc/self/exe", unknown);
}

fs::path executable_of(std::int64_t pid) {
  std::error_code hidden;
  return fs::read_symlink(fs::path("/proc") / std::to_string(pid) / "exe", hidden);
}

std::optional<Process> find_process(std::int64_t pid) {
  std::string line;
  std::ifstream stat(fs::path("/proc") / std::to_string(pid) / "stat");
  std::getline(stat, line, '\0');

  // Fields are counted from the end of the process's title, which may hold spaces and brackets.
  constexpr std::size_t parent_field = 2;
  constexpr std::size_t start_field = 20;
  const auto title_start = line.find('(') + 1;
  const auto title_end = line.rfind(')');
  const auto fields = split(std::string_view(line).substr(title_end + 1), ' ');
  if (fields.size() <= start_field) {
    return std::nullopt;
  }
  const auto start = parse_integer(fields[start_field]).value_or(0);
  return Process{.parent = parse_integer(fields[parent_field]).value_or(0),
                 .title = line.substr(title_start, title_end - title_start),
                 .start = start,
                 .started_at = time_of_tick(start)};
}

void close_other_descriptors(posix_spawn_file_actions_t& actions,
                             posix_spawnattr_t& /*attributes*/) {
  ::posix_spawn_file_actions_addclosefrom_np(&actions, STDERR_FILENO + 1);
}

bool try_close_range_from(int first) {
  return ::syscall(SYS_close_range, first, ~0U, 0) == 0;
}

void adopt_orphans() {
  ::prctl(PR_SET_CHILD_SUBREAPER, 1);
}

timespec modified_at(const struct stat& status) {
  return status.st_mtim;
}

timespec changed_at(const struct stat& status) {
  return status.st_ctim;
}

} // namespace vi::util::platform

#endif
