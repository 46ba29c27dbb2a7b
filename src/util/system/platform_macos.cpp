#include "util/system/platform.hpp"

#ifdef __APPLE__

#include <crt_externs.h>
#include <libproc.h>
#include <unistd.h>

#include <array>

namespace vi::util::platform {

bool is_macos() {
  return true;
}

short hang_up_event() {
  return 0;
}

char** variables() {
  return *_NSGetEnviron();
}

fs::path own_executable() {
  return executable_of(::getpid());
}

fs::path executable_of(std::int64_t pid) {
  std::array<char, PROC_PIDPATHINFO_MAXSIZE> path{};
  ::proc_pidpath(static_cast<int>(pid), path.data(), PROC_PIDPATHINFO_MAXSIZE);
  return path.data();
}

std::optional<Process> find_process(std::int64_t pid) {
  proc_bsdinfo info{};
  if (::proc_pidinfo(static_cast<int>(pid), PROC_PIDTBSDINFO, 0, &info, PROC_PIDTBSDINFO_SIZE) <=
      0) {
    return std::nullopt;
  }
  const auto started_at =
      static_cast<Timestamp>(info.pbi_start_tvsec * 1000 + info.pbi_start_tvusec / 1000);
  return Process{.parent = info.pbi_ppid,
                 .title = info.pbi_comm,
                 .start = started_at,
                 .started_at = started_at};
}

void close_other_descriptors(posix_spawn_file_actions_t& /*actions*/,
                             posix_spawnattr_t& attributes) {
  ::posix_spawnattr_setflags(&attributes, POSIX_SPAWN_CLOEXEC_DEFAULT);
}

bool try_close_range_from(int /*first*/) {
  return false;
}

void adopt_orphans() {}

timespec modified_at(const struct stat& status) {
  return status.st_mtimespec;
}

timespec changed_at(const struct stat& status) {
  return status.st_ctimespec;
}

} // namespace vi::util::platform

#endif
