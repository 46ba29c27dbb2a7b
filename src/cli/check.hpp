#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace vi::cli {

struct CheckFlags {
  std::optional<std::string> file;
  std::optional<std::string> app;
  std::optional<std::string> root;
  std::vector<std::string> allow_origins;
  std::vector<std::string> viewports;
  bool sweep = false;
  bool no_sweep = false;
  std::string color_scheme = "light";
  std::optional<std::string> mode;
  std::optional<std::string> card_format;
  std::optional<std::string> slides;
  std::int64_t max_images = 3;
  std::optional<std::string> screenshots;
  std::optional<std::string> brief;
  std::vector<std::string> expect;
  std::optional<std::string> fail_on;
  bool json = false;
  bool judge = false;
  std::vector<std::string> agreed_origins;
  bool handoff = false;
};

/// Prints the result, and returns whether `--fail-on` was reached. Throws a Failure if the check
/// could not be made.
bool check_artifact(const CheckFlags& flags);

} // namespace vi::cli
