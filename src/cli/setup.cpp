#include "cli/setup.hpp"

#include "cli/commands.hpp"
#include "client/build.hpp"
#include "util/text.hpp"

#include <cstdlib>

namespace vi::cli {

void set_up(const setup::Options& options) {
  // The harnesses' commands, which this may run, need no speech engine's key.
  ::unsetenv("ELEVEN_LABS_API_KEY");
  ::unsetenv("OPENAI_API_KEY");
  const auto report = setup::set_up(options);
  print_line(setup::render(report, client::own_build().version));
  for (const auto& error : report.errors) {
    remark(error);
  }
  if (!report.errors.empty()) {
    throw util::invalid(util::count_of(report.errors.size(), "step") + " could not be done.");
  }
}

} // namespace vi::cli
