#include "mcp/codex_waker.hpp"

#include "control/lineage.hpp"
#include "control/waiter.hpp"
#include "util/system/platform.hpp"
#include "util/system/process.hpp"

namespace vi::mcp {
namespace {

constexpr std::chrono::seconds k_queue_timeout{8};
constexpr std::chrono::seconds k_pause_after_failure{5};

/// The host's own executable comes first, since an editor's Codex may not be on PATH.
std::optional<fs::path> find_codex() {
  const auto host = util::platform::executable_of(control::own_lineage().host_pid);
  return util::find_program(host.filename() == "codex" ? host : "codex");
}

} // namespace

CodexWaker::CodexWaker(const control::DataDirectory& data, std::string agent_id,
                       std::string conversation)
    : m_thread(&CodexWaker::wake_on_news, this, data, std::move(agent_id),
               std::move(conversation)) {}

CodexWaker::~CodexWaker() {
  m_stop.raise();
  m_thread.join();
}

void CodexWaker::wake_on_news(const control::DataDirectory& data, const std::string& agent_id,
                              const std::string& conversation) const {
  const auto codex = find_codex();
  control::Waiter waiter(data);
  while (codex && !has_ended()) {
    try {
      const std::vector<std::string> command{*codex,      "queue",
                                             "--thread",  conversation,
                                             "--message", std::string(control::k_wake_sentence)};
      if (waiter.ask({.agent_id = agent_id, .wait_ms = control::k_waiter_hold_ms}, m_stop.fd()) &&
          !util::run_program(command, {.timeout = k_queue_timeout}).succeeded) {
        m_stop.raise();
      }
    } catch (const std::exception&) {
      // The rail shows the effect: the agent cannot be woken, or has not checked in.
      m_stop.wait(k_pause_after_failure);
    }
  }
}

} // namespace vi::mcp
