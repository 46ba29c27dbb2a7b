#include "browser/process/default_browser.hpp"

#include "util/key_variables.hpp"
#include "util/system/platform.hpp"
#include "util/system/process.hpp"
#include "util/text.hpp"

#include <sys/utsname.h>

namespace vi::browser {
namespace {

using Command = std::vector<std::string>;

/// An opener that is still running after this long is taken to be the browser itself.
constexpr std::chrono::milliseconds k_time_to_fail{700};

bool is_wsl() {
  utsname system{};
  return util::environment_variable("WSL_DISTRO_NAME") ||
         (::uname(&system) == 0 &&
          util::to_lower(system.release).find("microsoft") != std::string::npos);
}

/// One entry of `$BROWSER`: a program, or a command in which `%s` may stand for the URL.
Command command_from(std::string_view entry, const std::string& url) {
  if (util::find_program(std::string(entry))) {
    return {std::string(entry), url};
  }
  Command command;
  for (const auto part : util::split(entry, ' ')) {
    std::string word(part);
    if (const auto slot = word.find("%s"); slot != std::string::npos) {
      word.replace(slot, 2, url);
    }
    if (!word.empty()) {
      command.push_back(word);
    }
  }
  if (entry.find("%s") == std::string_view::npos) {
    command.push_back(url);
  }
  return command;
}

std::vector<Command> candidates(const std::string& url) {
  std::vector<Command> commands;
  if (const auto chosen = util::environment_variable("BROWSER")) {
    for (const auto entry : util::split(*chosen, ':')) {
      commands.push_back(command_from(entry, url));
    }
  }
  if (util::platform::is_macos()) {
    commands.push_back({"open", url});
  }
  if (is_wsl()) {
    commands.push_back({"wslview", url});
    commands.push_back({"cmd.exe", "/c", "start", url});
    commands.push_back({"/mnt/c/Windows/System32/cmd.exe", "/c", "start", url});
  }
  // Without a display, xdg-open would pick a text browser that nobody sees.
  const bool has_display =
      util::environment_variable("DISPLAY") || util::environment_variable("WAYLAND_DISPLAY");
  if (has_display || !is_remote_login()) {
    commands.push_back({"xdg-open", url});
  }
  return commands;
}

bool launch(const Command& command) {
  const auto program = util::find_program(command.front());
  if (!program) {
    return false;
  }
  // The browser is started without the speech engines' keys.
  Command arguments;
  for (const char* variable : util::k_key_variables) {
    arguments.insert(arguments.end(), {"-u", variable});
  }
  arguments.push_back(program->string());
  arguments.insert(arguments.end(), command.begin() + 1, command.end());
  const util::DetachedProgram opener("/usr/bin/env", arguments,
                                     util::DetachedProgram::Report::failure);
  return opener.read_report(k_time_to_fail).value_or("").empty();
}

} // namespace

bool open_in_default_browser(const std::string& url) {
  for (const auto& command : candidates(url)) {
    if (launch(command)) {
      return true;
    }
  }
  return false;
}

bool is_remote_login() {
  return util::environment_variable("SSH_CONNECTION") || util::environment_variable("SSH_TTY");
}

} // namespace vi::browser
