#include "mcp/host.hpp"

#include "util/text.hpp"

#include <array>

namespace vi::mcp {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t k_max_host_name_bytes = 40;

struct KnownHost {
  /// The host's client name, or the start of it up to a hyphen.
  std::string_view client_name;
  std::string_view name;
  std::chrono::seconds silent_hold;
  std::chrono::seconds hold_with_progress;
  std::size_t max_text_bytes;
};

// Each hold is 15 minutes, or just under the host's default timeout. Progress resets the timeouts
// of opencode and pi.
constexpr std::array<KnownHost, 5> k_hosts{{
    // Claude Code cuts no result: it puts a long one in a file, and says so.
    {"claude-code", "Claude Code", 15min, 15min, std::string::npos},
    {"codex", "Codex", 290s, 290s, 40'000},
    {"gemini", "Gemini CLI", 590s, 590s, 40'000},
    {"opencode", "opencode", 55s, 15min, 50'000},
    {"pi", "pi", 55s, 15min, 20'000},
}};

/// Under the 60 s that the official client libraries allow.
constexpr auto k_unknown_host_hold = 50s;

} // namespace

Host recognize_host(const std::string& client_name) {
  const auto given = util::to_lower(client_name) + "-";
  for (const auto& host : k_hosts) {
    if (given.starts_with(std::string(host.client_name) + "-")) {
      return {std::string(host.name), host.silent_hold, host.hold_with_progress,
              host.max_text_bytes, host.client_name == "codex"};
    }
  }
  return {util::one_line(util::shorten(client_name, k_max_host_name_bytes)), k_unknown_host_hold,
          k_unknown_host_hold};
}

} // namespace vi::mcp
