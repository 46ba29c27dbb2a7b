#include "check/runner/checker.hpp"

#include "check/runner/check_run.hpp"
#include "util/at_exit.hpp"

#include <condition_variable>
#include <thread>

namespace vi::check {
namespace {

/// A spare host, and so the browser, is kept for long enough for an agent's round of fixes.
constexpr auto k_host_kept_for = std::chrono::minutes{2};
/// Clearing a host waits this long, so as not to slow the answer that is still on its way.
constexpr auto k_pause_before_clearing = std::chrono::milliseconds{20};
/// Each running check has a renderer process. Further checks wait their turn.
constexpr std::size_t k_most_at_once = 4;

} // namespace

struct Checker::State {
  explicit State(browser::Chromium& given) : chromium(given) {}

  browser::Chromium& chromium;
  std::mutex mutex;
  std::condition_variable changed;
  std::map<std::string, std::string> progress;
  std::size_t running = 0;
  std::size_t waiting = 0;
  /// A host that is waiting to be cleared, and one that has been.
  std::unique_ptr<CheckHost> used;
  std::unique_ptr<CheckHost> spare;
  bool is_clearing = false;
  bool is_ending = false;
  /// Clears the used hosts, from the first check on.
  std::thread cleaner;

  std::unique_ptr<CheckHost> take_turn();
  void end_turn(const std::string& id, std::unique_ptr<CheckHost> host);
  void clear_and_keep_hosts();
};

/// Waits until a check may run. Returns the spare host, if there is one or is about to be.
std::unique_ptr<CheckHost> Checker::State::take_turn() {
  std::unique_lock lock(mutex);
  ++waiting;
  changed.notify_all();
  changed.wait(lock, [this] { return running < k_most_at_once && !used && !is_clearing; });
  --waiting;
  ++running;
  return std::move(spare);
}

void Checker::State::end_turn(const std::string& id, std::unique_ptr<CheckHost> host) {
  const std::lock_guard lock(mutex);
  --running;
  progress.erase(id);
  if (host) {
    std::swap(used, host);
    if (!cleaner.joinable()) {
      cleaner = std::thread([this] { clear_and_keep_hosts(); });
    }
  }
  changed.notify_all();
}

void Checker::State::clear_and_keep_hosts() {
  std::unique_lock lock(mutex);
  while (!is_ending) {
    if (!changed.wait_for(lock, k_host_kept_for, [this] { return is_ending || used; })) {
      spare.reset();
    } else if (!is_ending) {
      changed.wait_for(lock, k_pause_before_clearing, [this] { return is_ending || waiting > 0; });
      auto host = std::move(used);
      is_clearing = true;
      lock.unlock();
      try {
        host->tab().clear();
      } catch (const util::Failure&) {
        host.reset();
      }
      lock.lock();
      spare = std::move(host);
      is_clearing = false;
      changed.notify_all();
    }
  }
}

Checker::Checker(browser::Chromium& chromium) : m_state(std::make_unique<State>(chromium)) {}

Checker::~Checker() {
  {
    const std::lock_guard lock(m_state->mutex);
    m_state->is_ending = true;
  }
  m_state->changed.notify_all();
  if (m_state->cleaner.joinable()) {
    m_state->cleaner.join();
  }
}

Observation Checker::observe(const CheckJob& job) {
  auto& state = *m_state;
  auto host = state.take_turn();
  bool is_reusable = false;
  const util::AtExit end_turn(
      [&] { state.end_turn(job.id, is_reusable ? std::move(host) : nullptr); });
  if (!host || !host->reuse_for(job)) {
    host = std::make_unique<CheckHost>(state.chromium, job);
  }
  auto observation = run_check(*host, job, [&](const std::string& words) {
    const std::lock_guard lock(state.mutex);
    state.progress[job.id] = words;
  });
  is_reusable = !host->artifact().is_live();
  return observation;
}

std::optional<std::string> Checker::progress_of(const std::string& id) const {
  const std::lock_guard lock(m_state->mutex);
  const auto found = m_state->progress.find(id);
  return found == m_state->progress.end() ? std::nullopt : std::optional(found->second);
}

} // namespace vi::check
