#pragma once

// One function for each command. Each prints its result, or throws a Failure.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace vi::cli {

struct OpenFlags {
  std::optional<std::string> file;
  std::optional<std::string> app;
  std::optional<std::string> root;
  std::vector<std::string> allow_origins;
  bool no_open = false;
};

struct ServeFlags {
  std::optional<int> port;
  std::optional<std::int64_t> idle_exit_ms;
};

struct CompareFlags {
  std::string before;
  std::string after;
  std::vector<std::string> targets;
  std::string viewport = "1280x800";
};

enum class Output { text, json };

void open(const OpenFlags& flags);
void write_extension();
void unpair_extension();
void serve(const ServeFlags& flags);
void status(Output output);
void stop();
void salvage(Output output);
void compare(const CompareFlags& flags, Output output);
void export_envelope(const std::string& envelope_id);
void import_envelope(const std::string& file);

/// Writes a result to standard output, as it is.
void print_line(const std::string& line);

/// Writes a line to standard error, with nothing in it that a terminal would obey.
void remark(const std::string& text);
void remark_if(const std::optional<std::string>& text);

} // namespace vi::cli
