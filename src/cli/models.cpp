#include "cli/models.hpp"

#include "cli/commands.hpp"
#include "control/connection.hpp"
#include "control/provider_control.hpp"
#include "providers/endpoint.hpp"
#include "util/text.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace vi::cli {
namespace {

constexpr std::chrono::minutes k_longest_trial{12};

/// People paste the whole URL of their settings.
std::string origin_in(const std::string& url) {
  return providers::parse_endpoint(url, "The origin").origin.text;
}

} // namespace

bool models(const ModelFlags& flags) {
  const auto data = control::DataDirectory::from_environment();
  if (flags.withdraw) {
    const auto origin = origin_in(*flags.withdraw);
    control::call(data, control::AgreementRequest{origin, false});
    remark(fmt::format("Nothing more goes to {} until you agree again.", origin));
    return true;
  }
  if (flags.agree) {
    const auto origin = origin_in(*flags.agree);
    control::call(data, control::AgreementRequest{origin, true});
    remark(
        fmt::format("Agreed. What is set up at {} may be sent your notes, your voice, pictures of "
                    "your pages and files of your projects, when you or an agent's check asks it.",
                    origin));
  }
  const auto steps = control::call(data, control::TrialRequest(), k_longest_trial);
  for (const auto& [name, has_passed, words] : steps) {
    print_line(fmt::format("{}  {}\n      {}", has_passed ? "ok  " : "FAIL", util::one_line(name),
                           util::one_line(words)));
  }
  return std::ranges::all_of(steps, &control::TrialStep::has_passed);
}

} // namespace vi::cli
