#include "artifact/watching/git_program.hpp"

#include "util/system/process.hpp"

namespace vi::artifact {
namespace {

constexpr std::chrono::seconds k_git_timeout{5};

/// Git gets few of our variables, since under a git hook they name another repository.
std::vector<std::string> git_environment() {
  // With no protocol allowed, a partial clone cannot start a transport to fetch what it lacks.
  std::vector<std::string> variables{"GIT_ALLOW_PROTOCOL=", "GIT_NO_LAZY_FETCH=1",
                                     "GIT_OPTIONAL_LOCKS=0"};
  for (const auto* name : {"HOME", "PATH", "XDG_CONFIG_HOME", "GIT_CONFIG_GLOBAL",
                           "GIT_CONFIG_SYSTEM", "GIT_CONFIG_NOSYSTEM"}) {
    if (const auto value = util::environment_variable(name)) {
      variables.push_back(std::string(name) + "=" + *value);
    }
  }
  return variables;
}

} // namespace

std::optional<std::string> ask_git(const fs::path& folder,
                                   const std::vector<std::string>& arguments) {
  const auto program = util::find_program("git");
  if (!program) {
    return std::nullopt;
  }
  // Reading the index would run the file system monitor that the repository names.
  std::vector<std::string> words{program->string(), "--no-pager", "-c", "core.fsmonitor="};
  words.insert(words.end(), {"-c", "core.hooksPath=/dev/null", "-C", folder.string()});
  words.insert(words.end(), arguments.begin(), arguments.end());
  try {
    auto result = util::run_program(std::move(words), {k_git_timeout, git_environment()});
    return result.succeeded ? std::optional(std::move(result.output)) : std::nullopt;
  } catch (const util::Failure&) {
    return std::nullopt;
  }
}

} // namespace vi::artifact
