#pragma once

#include "setup/report.hpp"

namespace vi::setup {

struct Options {
  bool global = false;
  std::vector<std::string> harnesses;
  bool status = false;
  bool print_only = false;
  bool no_skill = false;
  bool hooks = false;
  bool remove = false;
};

/// Fails only on bad options. Trouble with one harness goes in the report, and the rest proceed.
Report set_up(const Options& options);

} // namespace vi::setup
