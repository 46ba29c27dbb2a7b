#include "evidence/engine/evidence_scheduler.hpp"

#include "evidence/engine/evidence_pass.hpp"
#include "util/lists.hpp"
#include "util/system/log.hpp"
#include <algorithm>

namespace vi::evidence {
namespace {

using std::chrono::steady_clock;

/// How many reviews can have a pass at once. Each pass keeps a few of Chromium's processes.
constexpr int k_threads = 4;
/// Past this many, the renderings that a review remembers are forgotten and made again.
constexpr std::size_t k_most_records = 200;
constexpr std::size_t k_most_styles = 1000;

} // namespace

EvidenceScheduler::EvidenceScheduler(Parts parts) : m_parts(std::move(parts)) {
  for (int count = 0; count < k_threads; ++count) {
    m_threads.emplace_back([this] { work(); });
  }
}

EvidenceScheduler::~EvidenceScheduler() {
  stop();
  join();
}

void EvidenceScheduler::request(const std::string& session_id, EvidenceRequest request) {
  const std::lock_guard lock(m_mutex);
  enqueue(session_id, std::move(request));
}

CurrentEvidence EvidenceScheduler::await(const std::string& session_id,
                                         std::chrono::milliseconds timeout,
                                         EvidenceRequest request) {
  std::unique_lock lock(m_mutex);
  const auto number = enqueue(session_id, std::move(request));
  m_changed.wait_for(lock, timeout,
                     [&] { return m_stopped || m_reviews[session_id].answered >= number; });
  lock.unlock();
  const auto reviewed = m_parts.artifact_of(session_id);
  const auto files = reviewed->watcher().refresh();
  if (files.problem) {
    return {.problem = files.problem};
  }
  return {.state = latest(session_id, files.content),
          .revision = files.revision,
          .omissions = reviewed->omissions(artifact::Audience::agent)};
}

EvidenceState EvidenceScheduler::latest(const std::string& session_id,
                                        const std::string& content) const {
  const std::lock_guard lock(m_mutex);
  const auto found = m_reviews.find(session_id);
  if (found == m_reviews.end()) {
    return {};
  }
  const auto& state = found->second.state;
  return state.content == content ? state : EvidenceState{.problem = state.problem};
}

std::vector<std::string> EvidenceScheduler::sessions_with_open_annotations() const {
  const std::lock_guard lock(m_mutex);
  std::vector<std::string> session_ids;
  for (const auto& [id, review] : m_reviews) {
    if (review.state.has_open_annotations) {
      session_ids.push_back(id);
    }
  }
  return session_ids;
}

void EvidenceScheduler::stop() {
  const std::lock_guard lock(m_mutex);
  m_stopped = true;
  m_changed.notify_all();
}

void EvidenceScheduler::join() {
  for (auto& thread : std::exchange(m_threads, {})) {
    thread.join();
  }
}

std::uint64_t EvidenceScheduler::enqueue(const std::string& session_id, EvidenceRequest request) {
  auto& review = m_reviews[session_id];
  review.request.closed_annotation_ids.merge(request.closed_annotation_ids);
  std::ranges::move(request.glimpses, std::back_inserter(review.request.glimpses));
  queue_pass(session_id);
  return ++review.requested;
}

void EvidenceScheduler::queue_pass(const std::string& session_id) {
  if (!util::contains(m_queue, session_id)) {
    m_queue.push_back(session_id);
    m_changed.notify_all();
  }
}

/// Waits for a review that wants a pass and has none running. Gives nothing once stopped.
std::optional<std::string> EvidenceScheduler::next_review(std::unique_lock<std::mutex>& lock) {
  while (!m_stopped) {
    auto next_due = steady_clock::now() + std::chrono::hours{1};
    for (auto& [id, review] : m_reviews) {
      if (auto& open = review.memory.renderer.open; !review.is_running && !open.entries.empty()) {
        next_due = std::min(next_due, open.closes_at);
        if (open.closes_at <= steady_clock::now()) {
          open.entries.clear();
        }
      }
      if (const auto& due = review.state.due_at; due && !review.is_running) {
        next_due = std::min(next_due, *due);
        if (*due <= steady_clock::now()) {
          enqueue(id, {});
        }
      }
    }
    const auto ready = std::ranges::find_if(
        m_queue, [&](const std::string& id) { return !m_reviews[id].is_running; });
    if (ready != m_queue.end()) {
      auto session_id = *ready;
      m_queue.erase(ready);
      return session_id;
    }
    m_changed.wait_until(lock, next_due);
  }
  return std::nullopt;
}

std::optional<EvidenceState> EvidenceScheduler::run_pass(const std::string& session_id,
                                                         Review& review, EvidenceRequest request) {
  const auto publish = [&](const EvidenceState& state) {
    {
      const std::lock_guard lock(m_mutex);
      review.state = state;
    }
    m_parts.on_change(session_id);
  };
  const auto answer = [&](const EvidenceState& state) {
    const std::lock_guard lock(m_mutex);
    review.state = state;
    review.answered = state.due_at ? review.answered : review.started;
    m_changed.notify_all();
  };
  const auto is_asked_again = [&] {
    const std::lock_guard lock(m_mutex);
    return review.requested > review.started;
  };
  const auto is_stopping = [this] {
    const std::lock_guard lock(m_mutex);
    return m_stopped;
  };
  auto& memory = review.memory;
  if (memory.records.size() > k_most_records) {
    memory.records.clear();
  }
  if (memory.renderer.styles.size() > k_most_styles) {
    memory.renderer.styles.clear();
  }
  // Only this thread writes the state while the pass runs, so it can read it without the lock.
  const auto before = review.state;
  try {
    auto& storage = m_parts.storage;
    const auto artifact = m_parts.artifact_of(session_id);
    Records records(storage.blobs, *artifact);
    Renderer renderer(m_parts.inspectors, storage, memory.renderer, *artifact, records);
    PassTools tools{session_id, storage.store, storage.blobs, *artifact,
                    records,    renderer,      memory,        m_parts.tabs_of(session_id)};
    return update_evidence(tools, std::move(request), before,
                           {publish, answer, is_asked_again, is_stopping});
  } catch (const std::exception& error) {
    util::log::error(error.what());
    memory.judged_by.clear();
    memory.undisturbed.clear();
    auto state = review.state;
    state.problem = error.what();
    state.has_open_annotations = true;
    state.has_more_work = false;
    state.due_at.reset();
    return state;
  }
}

void EvidenceScheduler::work() {
  std::unique_lock lock(m_mutex);
  while (const auto session_id = next_review(lock)) {
    auto& review = m_reviews[*session_id];
    review.is_running = true;
    review.started = review.requested;
    auto request = std::exchange(review.request, {});
    auto closed_ids = request.closed_annotation_ids;
    const bool was_active = !review.state.content.empty();
    lock.unlock();
    const auto state = run_pass(*session_id, review, std::move(request));
    lock.lock();
    review.is_running = false;
    m_changed.notify_all();
    if (!state) {
      enqueue(*session_id, {std::move(closed_ids)});
      continue;
    }
    review.state = *state;
    if (state->due_at) {
      review.request.closed_annotation_ids.merge(closed_ids);
    } else {
      review.answered = review.started;
    }
    if (state->has_more_work) {
      queue_pass(*session_id);
    }
    const bool is_idle = state->has_open_annotations && !util::contains(m_queue, *session_id);
    lock.unlock();
    if (was_active || !state->content.empty() || state->problem) {
      m_parts.on_change(*session_id);
    }
    if (is_idle) {
      m_parts.on_idle(*session_id, *state);
    }
    lock.lock();
  }
}

} // namespace vi::evidence
