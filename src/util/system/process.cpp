#include "util/system/process.hpp"

#include "util/system/environment_lock.hpp"
#include "util/system/exec_words.hpp"
#include "util/system/platform.hpp"
#include "util/text.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdlib>

namespace vi::util {
namespace {

constexpr int k_report_fd = 3;
constexpr int k_most_descriptors = 65536;
constexpr std::size_t k_max_output_bytes = std::size_t{64} << 20U;

bool is_executable_file(const fs::path& path) {
  std::error_code missing;
  return fs::is_regular_file(path, missing) && ::access(path.c_str(), X_OK) == 0;
}

/// A file without a name that holds the bytes, open at its start.
Descriptor file_holding(std::string_view bytes) {
  auto name = (fs::temp_directory_path() / "visual-intent-XXXXXX").string();
  Descriptor file(::mkstemp(name.data()));
  if (file.get() < 0 || ::unlink(name.c_str()) != 0 || !write_all(file.get(), bytes) ||
      ::lseek(file.get(), 0, SEEK_SET) != 0) {
    throw unavailable("no file can be made for its input");
  }
  return file;
}

pid_t spawn(const ExecWords& command, const ProgramOptions& options, int output) {
  const auto input = options.input.empty() ? Descriptor() : file_holding(options.input);
  posix_spawn_file_actions_t actions;
  ::posix_spawn_file_actions_init(&actions);
  ::posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
  ::posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDWR, 0);
  ::posix_spawn_file_actions_adddup2(
      &actions, options.captures_errors ? STDOUT_FILENO : STDIN_FILENO, STDERR_FILENO);
  if (!options.input.empty()) {
    ::posix_spawn_file_actions_adddup2(&actions, input.get(), STDIN_FILENO);
  }
  posix_spawnattr_t attributes;
  ::posix_spawnattr_init(&attributes);
  platform::close_other_descriptors(actions, attributes);
  const ExecWords variables(options.environment.value_or(std::vector<std::string>()));
  const auto lock = lock_environment();
  pid_t child = -1;
  const int error = ::posix_spawn(&child, command.get()[0], &actions, &attributes, command.get(),
                                  options.environment ? variables.get() : platform::variables());
  ::posix_spawnattr_destroy(&attributes);
  ::posix_spawn_file_actions_destroy(&actions);
  return error == 0 ? child
                    : throw unavailable("it cannot be started (" +
                                        std::generic_category().message(error) + ")");
}

/// Appends what the pipe holds, or gets within `timeout`. Returns whether there was anything.
bool read_some(int pipe, std::string& output, std::chrono::milliseconds timeout) {
  std::array<char, 65536> buffer;
  const auto count =
      wait_readable(std::array{pipe}, timeout) ? ::read(pipe, buffer.data(), buffer.size()) : 0;
  output.append(buffer.data(), static_cast<std::size_t>(std::max<ssize_t>(count, 0)));
  return count > 0;
}

// From here to `run_detached`, code runs between fork and exec, and must not allocate.

[[noreturn]] void execute(char* const* argv) {
  static_cast<void>(std::signal(SIGPIPE, SIG_DFL));
  ::execv(argv[0], argv);
  write_all(STDERR_FILENO, "The program could not be run: ");
  write_all(STDERR_FILENO, argv[0]);
  ::_exit(EXIT_FAILURE);
}

[[noreturn]] void run_detached(char* const* argv, int report_pipe, DetachedProgram::Report report) {
  ::setsid();
  if (::fork() != 0) {
    ::_exit(EXIT_SUCCESS);
  }
  ::dup2(report_pipe, k_report_fd);
  const int null = ::open("/dev/null", O_RDWR);
  ::dup2(null, STDIN_FILENO);
  ::dup2(null, STDOUT_FILENO);
  ::dup2(report == DetachedProgram::Report::standard_error ? k_report_fd : null, STDERR_FILENO);
  close_descriptors_from(k_report_fd + 1);
  ::fcntl(k_report_fd, F_SETFD, FD_CLOEXEC);
  if (report == DetachedProgram::Report::standard_error) {
    execute(argv);
  }

  const pid_t program = ::fork();
  if (program == 0) {
    execute(argv);
  }
  int status = 0;
  if (program < 0 || ::waitpid(program, &status, 0) < 0 || status != 0) {
    write_all(k_report_fd, "failed");
  }
  ::_exit(EXIT_SUCCESS);
}

} // namespace

std::optional<std::string> environment_variable(const char* name) {
  const auto lock = lock_environment();
  const char* value = std::getenv(name);
  if (value == nullptr || *value == '\0') {
    return std::nullopt;
  }
  return value;
}

std::optional<fs::path> find_program(const std::string& name) {
  if (name.find('/') != std::string::npos) {
    return is_executable_file(name) ? std::optional<fs::path>(name) : std::nullopt;
  }
  const auto search_path = environment_variable("PATH").value_or("/usr/local/bin:/usr/bin:/bin");
  for (const auto folder : split(search_path, ':')) {
    auto candidate = fs::path(folder) / name;
    if (!folder.empty() && is_executable_file(candidate)) {
      return candidate;
    }
  }
  return std::nullopt;
}

const fs::path& own_executable() {
  static const fs::path path = platform::own_executable();
  return path;
}

void close_descriptors_from(int first) {
  if (platform::try_close_range_from(first)) {
    return;
  }
  for (int fd = first; fd < k_most_descriptors; ++fd) {
    ::close(fd);
  }
}

void raise_open_file_limit() {
  rlimit limit{};
  if (::getrlimit(RLIMIT_NOFILE, &limit) == 0 && limit.rlim_cur < k_most_descriptors) {
    limit.rlim_cur = std::min<rlim_t>(limit.rlim_max, k_most_descriptors);
    ::setrlimit(RLIMIT_NOFILE, &limit);
  }
}

ProgramResult run_program(std::vector<std::string> command, const ProgramOptions& options) {
  std::array<int, 2> ends{};
  if (::pipe(ends.data()) != 0) {
    throw unavailable("no pipe can be made for its output");
  }
  const Descriptor read_end(ends[0]);
  const Descriptor write_end(ends[1]);
  const pid_t child = spawn(ExecWords(std::move(command)), options, write_end.get());

  // The loop waits for the exit, since a process that the program starts may keep the pipe open.
  const auto deadline = std::chrono::steady_clock::now() + options.timeout;
  std::string output;
  int status = 0;
  while (::waitpid(child, &status, WNOHANG) == 0) {
    const bool is_late = std::chrono::steady_clock::now() > deadline;
    if (is_late || output.size() > k_max_output_bytes) {
      ::kill(child, SIGKILL);
      ::waitpid(child, nullptr, 0);
      throw unavailable(is_late ? "it did not finish in time" : "it printed too much");
    }
    read_some(read_end.get(), output, std::chrono::milliseconds(1));
  }
  while (output.size() <= k_max_output_bytes && read_some(read_end.get(), output, {})) {
  }
  return {status == 0 && output.size() <= k_max_output_bytes, std::move(output)};
}

DetachedProgram::DetachedProgram(const fs::path& program, const std::vector<std::string>& arguments,
                                 Report report) {
  std::vector<std::string> words{program.string()};
  words.insert(words.end(), arguments.begin(), arguments.end());
  const ExecWords argv(std::move(words));

  std::array<int, 2> ends{};
  if (::pipe(ends.data()) != 0) {
    throw system_failure("Cannot start " + program.string());
  }
  m_report = Descriptor(ends[0]);
  const Descriptor write_end(ends[1]);
  const pid_t child = ::fork();
  if (child < 0) {
    throw system_failure("Cannot start " + program.string());
  }
  if (child == 0) {
    run_detached(argv.get(), write_end.get(), report);
  }
  ::waitpid(child, nullptr, 0);
}

std::optional<std::string> DetachedProgram::read_report(std::chrono::milliseconds timeout) const {
  std::string report;
  std::array<char, 4096> buffer{};
  while (wait_readable(std::array{m_report.get()}, timeout)) {
    const auto count = ::read(m_report.get(), buffer.data(), buffer.size());
    if (count <= 0) {
      return report;
    }
    report.append(buffer.data(), static_cast<std::size_t>(count));
  }
  return std::nullopt;
}

void close_standard_error() {
  const Descriptor null(::open("/dev/null", O_WRONLY | O_CLOEXEC));
  ::dup2(null.get(), STDERR_FILENO);
}

} // namespace vi::util
