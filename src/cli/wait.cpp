#include "cli/wait.hpp"

#include "artifact/files/project.hpp"
#include "cli/commands.hpp"
#include "control/agent_records.hpp"
#include "control/lineage.hpp"
#include "control/waiter.hpp"
#include "util/crypto.hpp"
#include "util/system/process.hpp"
#include "util/text.hpp"
#include <algorithm>
#include <cmath>
#include <csignal>
#include <fstream>
#include <thread>

namespace vi::cli {
namespace {

using std::chrono::steady_clock;

constexpr std::chrono::milliseconds k_pause_without_agent{500};

struct WakeNotice {
  std::string session_id;
  std::string text{control::k_wake_sentence};
};

void describe(json::Object& object, WakeNotice& news) {
  object.field("sessionId", news.session_id);
  object.field("text", news.text);
}

/// The process that started a waiter, and whose agent it wakes.
class Host {
public:
  /// One process of opencode serves several projects, and has an agent in each.
  Host(const control::DataDirectory& data, std::int64_t pid, std::optional<fs::path> project)
      : m_data(data), m_pid(pid), m_project(std::move(project)),
        m_newest_waiter(
            data.agents() /
            ("waiter_" + util::sha256_hex(std::to_string(pid) + m_project.value_or("").native()))) {
  }

  /// The host's agent, which it has from the first call of a tool. A server that was restarted
  /// outranks the one that it replaces.
  std::optional<std::string> agent_id() const {
    std::optional<control::AgentIdentity> newest;
    for (const auto& record : control::read_agent_records(m_data)) {
      const auto& agent = record.agent;
      if (record.host_pid == m_pid && (!newest || agent.started_at > newest->started_at) &&
          (!m_project || artifact::project_of_agent(agent.working_directory) == m_project)) {
        newest = agent;
      }
    }
    return newest ? std::optional(newest->id) : std::nullopt;
  }

  /// Retires the host's earlier waiters, the first time that it is called.
  void become_newest_waiter() {
    if (m_token.empty()) {
      m_token = util::random_id("waiter");
      std::ofstream(m_newest_waiter) << m_token;
    }
  }

  bool wants_this_waiter() const {
    std::string newest;
    std::ifstream(m_newest_waiter) >> newest;
    return ::kill(static_cast<pid_t>(m_pid), 0) == 0 &&
           (m_token.empty() || newest.empty() || newest == m_token);
  }

private:
  const control::DataDirectory& m_data;
  std::int64_t m_pid;
  std::optional<fs::path> m_project;
  fs::path m_newest_waiter;
  std::string m_token;
};

/// The pid of the Claude Code that runs this hook in a terminal. `claude -p` would wait for the
/// hook to end, and so might the editors that load Claude Code's hooks.
std::optional<std::int64_t> pid_of_interactive_claude() {
  const auto pid = util::parse_integer(util::environment_variable("CLAUDE_PID").value_or(""));
  const auto lineage = control::own_lineage();
  const bool is_host = pid > 0 && (lineage.ancestors.empty() || pid == lineage.host_pid);
  return is_host && util::environment_variable("CLAUDE_CODE_ENTRYPOINT").value_or("cli") == "cli"
             ? pid
             : std::nullopt;
}

std::optional<Host> host_of(const control::DataDirectory& data, const std::string& harness) {
  if (harness == "plugin") {
    return Host(data, control::own_lineage().host_pid,
                artifact::project_of_agent(fs::current_path()));
  }
  const auto pid = pid_of_interactive_claude();
  // Claude Code starts another waiter after each of our tools, so none need wait for the first.
  if (!pid || !Host(data, *pid, std::nullopt).agent_id()) {
    return std::nullopt;
  }
  return Host(data, *pid, std::nullopt);
}

} // namespace

bool wait(const WaitFlags& flags) {
  const auto started = steady_clock::now();
  const auto data = control::DataDirectory::from_environment();
  auto host = flags.harness ? host_of(data, *flags.harness) : std::nullopt;
  if (flags.harness && !host) {
    return false;
  }
  // What was sent before the service stopped is news too.
  if (!host && fs::exists(data.store())) {
    control::Connection::on_demand(data);
  }
  control::Waiter waiter(data);
  control::WaitRequest request{.working_directory = fs::current_path()};
  const auto milliseconds_left = [&] {
    const std::chrono::duration<double> spent = steady_clock::now() - started;
    return 1000 * (flags.timeout_seconds.value_or(HUGE_VAL) - spent.count());
  };
  do {
    request.wait_ms =
        std::lround(std::clamp<double>(milliseconds_left(), 0, control::k_waiter_hold_ms));
    if (host) {
      request.agent_id = host->agent_id();
      if (!request.agent_id) {
        std::this_thread::sleep_for(k_pause_without_agent);
        continue;
      }
      host->become_newest_waiter();
    }
    if (const auto session_id = waiter.ask(request)) {
      const WakeNotice news{*session_id};
      print_line(flags.json ? json::encode(news) : news.text);
      return true;
    }
  } while (milliseconds_left() > 0 && (!host || host->wants_this_waiter()));
  return false;
}

} // namespace vi::cli
