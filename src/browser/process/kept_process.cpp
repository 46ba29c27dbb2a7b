#include "browser/process/kept_process.hpp"

#include "util/system/exec_words.hpp"
#include "util/system/platform.hpp"
#include "util/system/process.hpp"

#include <fcntl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <charconv>
#include <csignal>

namespace vi::browser {
namespace {

using util::ExecWords;

constexpr int k_commands_fd = 3;
constexpr int k_replies_fd = 4;
constexpr std::size_t k_pid_digits = 20;

/// The keeper's script: $1 is the profile and $2 the process group. The shell reaps children while
/// it waits for `sleep`.
constexpr const char* k_keeper_script = R"(
trap '' HUP INT TERM
read -r _
kill -s KILL -- "-$2"
tries=0
while kill -s 0 -- "-$2" && [ $((tries += 1)) -le 200 ]; do sleep 0.01; done
rm -rf -- "$1"
)";

struct Plan {
  ExecWords browser;
  ExecWords environment;
  /// The keeper's command, whose last word is room for the browser's process id.
  ExecWords keeper;
  ExecWords keeper_environment;
  const char* folder;
  int devtools;
  int errors;
  int lifeline;
};

// The next three functions run between fork and exec, and must not allocate.

/// Returns a copy of `fd` that `dup2` onto the low descriptors cannot overwrite.
int copy_to_high_fd(int fd) {
  return ::fcntl(fd, F_DUPFD, k_replies_fd + 1);
}

[[noreturn]] void become_browser(const Plan& plan, int null) {
  ::setpgid(0, 0);
  const int devtools = copy_to_high_fd(plan.devtools);
  ::dup2(plan.errors, STDERR_FILENO);
  ::dup2(null, STDIN_FILENO);
  ::dup2(null, STDOUT_FILENO);
  ::dup2(devtools, k_commands_fd);
  ::dup2(devtools, k_replies_fd);
  util::close_descriptors_from(k_replies_fd + 1);
  if (::chdir(plan.folder) == 0) {
    ::execve(plan.browser.get()[0], plan.browser.get(), plan.environment.get());
  }
  util::write_all(STDERR_FILENO, "The system cannot run it.");
  ::_exit(EXIT_FAILURE);
}

[[noreturn]] void become_keeper(Plan& plan) {
  ::setsid();
  // The browser's orphans come to the keeper, since a container's first process may reap none.
  util::platform::adopt_orphans();
  const int null = copy_to_high_fd(::open("/dev/null", O_RDWR));
  const pid_t browser = ::fork();
  if (browser == 0) {
    become_browser(plan, null);
  }
  if (browser > 0) {
    ::setpgid(browser, browser);
    auto& digits = plan.keeper.last();
    std::to_chars(digits.data(), digits.data() + digits.size(), browser);
    ::dup2(copy_to_high_fd(plan.lifeline), STDIN_FILENO);
    ::dup2(null, STDOUT_FILENO);
    ::dup2(null, STDERR_FILENO);
    util::close_descriptors_from(STDERR_FILENO + 1);
    ::execve(plan.keeper.get()[0], plan.keeper.get(), plan.keeper_environment.get());
    ::kill(-browser, SIGKILL);
  }
  ::_exit(EXIT_FAILURE);
}

} // namespace

std::pair<util::Descriptor, util::Descriptor> make_channel() {
  std::array<int, 2> ends{};
  if (::socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) != 0) {
    throw util::system_failure("Cannot start the browser");
  }
  for (const int end : ends) {
    ::fcntl(end, F_SETFD, FD_CLOEXEC);
  }
  return {util::Descriptor(ends[0]), util::Descriptor(ends[1])};
}

KeptProcess::KeptProcess(const fs::path& program, const fs::path& profiles, const Hosts& hosts,
                         int devtools, int errors)
    : m_profile(profiles) {
  const auto& folder = m_profile.path();
  auto command = arguments_for(folder, hosts);
  command.insert(command.begin(), program.string());
  auto lifeline = make_channel();
  Plan plan{
      .browser = ExecWords(std::move(command)),
      .environment = ExecWords(environment_for(folder)),
      .keeper = ExecWords({"/bin/sh", "-c", k_keeper_script, "browser-keeper", folder.string(),
                           std::string(k_pid_digits, '\0')}),
      .keeper_environment =
          ExecWords({"PATH=/usr/bin:/bin:" + util::environment_variable("PATH").value_or("/bin")}),
      .folder = folder.c_str(),
      .devtools = devtools,
      .errors = errors,
      .lifeline = lifeline.second.get(),
  };
  m_keeper = ::fork();
  if (m_keeper < 0) {
    throw util::system_failure("Cannot start the browser");
  }
  if (m_keeper == 0) {
    become_keeper(plan);
  }
  m_lifeline = std::move(lifeline.first);
}

KeptProcess::~KeptProcess() {
  ::shutdown(m_lifeline.get(), SHUT_RDWR);
  while (::waitpid(m_keeper, nullptr, 0) < 0 && errno == EINTR) {
  }
}

} // namespace vi::browser
