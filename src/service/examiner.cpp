#include "service/examiner.hpp"

#include "service/examination.hpp"
#include "service/rehearsal.hpp"
#include "util/log.hpp"

#include <algorithm>

namespace vi::service {
namespace {

/// The person may have passed through a state on the way to the latest.
constexpr std::size_t k_most_glimpses = 3;

} // namespace

Examiner::Examiner(Context& context) : m_context(context), m_thread([this] { work(); }) {}

Examiner::~Examiner() {
  stop();
}

void Examiner::request(const std::string& session_id, Errand errand) {
  const std::lock_guard lock(m_mutex);
  enqueue(session_id, std::move(errand));
}

void Examiner::await(const std::string& session_id, Errand errand,
                     std::chrono::steady_clock::time_point deadline) {
  std::unique_lock lock(m_mutex);
  const auto ticket = enqueue(session_id, std::move(errand));
  m_changed.wait_until(lock, deadline,
                       [&] { return m_stopped || m_sessions[session_id].answered >= ticket; });
}

Examined Examiner::examined(const std::string& session_id, const std::string& content) const {
  const std::lock_guard lock(m_mutex);
  const auto found = m_sessions.find(session_id);
  const bool holds = found != m_sessions.end() && found->second.examined.content == content;
  return holds ? found->second.examined : Examined();
}

std::vector<std::string> Examiner::sessions_with_open_annotations() const {
  const std::lock_guard lock(m_mutex);
  std::vector<std::string> session_ids;
  for (const auto& [id, standing] : m_sessions) {
    if (standing.examined.has_open_annotations) {
      session_ids.push_back(id);
    }
  }
  return session_ids;
}

void Examiner::stop() {
  {
    const std::lock_guard lock(m_mutex);
    m_stopped = true;
  }
  m_changed.notify_all();
  m_context.chromium.shut_down();
  if (m_thread.joinable()) {
    m_thread.join();
  }
}

std::uint64_t Examiner::enqueue(const std::string& session_id, Errand errand) {
  auto& standing = m_sessions[session_id];
  standing.errand.closed_annotation_ids.merge(errand.closed_annotation_ids);
  auto& glimpses = standing.errand.glimpses;
  std::ranges::move(errand.glimpses, std::back_inserter(glimpses));
  if (glimpses.size() > k_most_glimpses) {
    glimpses.erase(glimpses.begin(), glimpses.end() - k_most_glimpses);
  }
  if (std::ranges::find(m_queue, session_id) == m_queue.end()) {
    m_queue.push_back(session_id);
  }
  m_changed.notify_all();
  return ++standing.requested;
}

void Examiner::wait_for_work(std::unique_lock<std::mutex>& lock) {
  using std::chrono::steady_clock;
  while (!m_stopped && m_queue.empty()) {
    auto next = steady_clock::now() + std::chrono::hours{1};
    for (auto& [id, standing] : m_sessions) {
      const auto due = standing.examined.settles_at;
      if (due && *due <= steady_clock::now()) {
        enqueue(id, {});
      }
      next = std::min(next, due.value_or(next));
    }
    m_changed.wait_until(lock, next);
  }
}

void Examiner::work() {
  SlowFailures slow_failures;
  std::unique_lock lock(m_mutex);
  while (true) {
    wait_for_work(lock);
    if (m_stopped) {
      return;
    }
    const auto session_id = m_queue.front();
    m_queue.pop_front();
    auto& standing = m_sessions[session_id];
    const auto ticket = standing.requested;
    auto errand = std::exchange(standing.errand, {});
    const auto before = standing.examined;
    lock.unlock();

    std::optional<Examined> examined = Examined{.has_open_annotations = true};
    try {
      examined =
          examine({m_context, m_context.chromium, slow_failures}, session_id, errand, before);
    } catch (const std::exception& error) {
      util::log::error(error.what());
    }

    lock.lock();
    if (examined) {
      standing.examined = std::move(*examined);
      if (standing.examined.settles_at) {
        standing.errand.closed_annotation_ids.merge(errand.closed_annotation_ids);
      } else {
        standing.answered = ticket;
      }
      m_changed.notify_all();
      if (before.has_open_annotations || standing.examined.has_open_annotations) {
        m_context.bell.ring(session_id);
      }
      if (standing.examined.has_open_annotations && m_queue.empty()) {
        const auto now = standing.examined;
        lock.unlock();
        rehearse_send(m_context, session_id, now);
        lock.lock();
      }
    } else {
      errand.glimpses.clear();
      enqueue(session_id, std::move(errand));
    }
  }
}

} // namespace vi::service
