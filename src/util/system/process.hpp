#pragma once

#include "util/system/files.hpp"

#include <chrono>
#include <optional>
#include <string>
#include <vector>

namespace vi::util {

/// Nothing if the variable is unset or empty.
std::optional<std::string> environment_variable(const char* name);

/// The executable file that `name` means: itself if it has a slash, else the first on PATH.
std::optional<fs::path> find_program(const std::string& name);

/// This program's path as of the first call. Call it early, since the file may be replaced.
const fs::path& own_executable();

/// Safe between `fork` and `exec`.
void close_descriptors_from(int first);

/// Lets this process open as many files as the system allows it.
void raise_open_file_limit();

struct ProgramOptions {
  std::chrono::seconds timeout;
  /// The program's variables, each as `NAME=value`. By default it inherits this process's.
  std::optional<std::vector<std::string>> environment;
  /// Whether standard error is part of the output. Otherwise it is discarded.
  bool captures_errors = false;
  std::string_view input;
};

struct ProgramResult {
  bool succeeded = false;
  std::string output;
};

/// Runs a program to its end, with none of this process's descriptors. `command`
/// starts with the program's path. Fails with a clause if the program cannot start, or is killed
/// for passing the timeout or for printing more than 64 MB.
ProgramResult run_program(std::vector<std::string> command, const ProgramOptions& options);

/// A program in a session of its own, which no signal to our process group reaches. It is not our
/// child, so it leaves no zombie, and it inherits none of our descriptors.
class DetachedProgram {
public:
  enum class Report {
    /// The report is what the program writes to standard error, until it closes that.
    standard_error,
    /// The report is "failed" if the program exits with a status other than 0.
    failure,
  };

  DetachedProgram(const fs::path& program, const std::vector<std::string>& arguments,
                  Report report);

  /// Nothing if the report is not complete after `timeout`.
  std::optional<std::string> read_report(std::chrono::milliseconds timeout) const;

private:
  Descriptor m_report;
};

/// Points standard error at /dev/null, which completes a `standard_error` report.
void close_standard_error();

} // namespace vi::util
