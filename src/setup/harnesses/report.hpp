#pragma once

#include "util/system/files.hpp"

#include <vector>

namespace vi::setup {

/// What was found in, or done to, one place.
struct Row {
  std::string harness;
  /// "server", "Skill", "hooks" or "plugin".
  std::string part;
  std::string state;
  fs::path path;
  std::string detail;
};

struct Report {
  /// Paths below the project are shown relative to it.
  std::optional<fs::path> project;
  /// A harness's name, "found" or "not found", and the evidence.
  std::vector<std::vector<std::string>> harnesses;
  std::vector<Row> rows;
  /// Passages to copy, a line to an element.
  std::vector<std::vector<std::string>> listings;
  std::vector<std::string> notes;
  std::vector<std::string> errors;

  /// Adds a note, unless it is empty or already there.
  void note(const std::string& text);
  void list(const std::string& heading, std::string_view body);
};

/// The report as text, without its errors, and with nothing that a terminal would obey.
std::string render(const Report& report, const std::string& version);

} // namespace vi::setup
