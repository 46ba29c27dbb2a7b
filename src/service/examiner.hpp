#pragma once

#include "resolution/change.hpp"

#include <condition_variable>
#include <deque>
#include <map>
#include <mutex>
#include <set>
#include <thread>

namespace vi::service {

struct Context;

/// A still of the stage after an edit, for targets in a state that only the tab has.
struct Glimpse {
  std::string route;
  std::string revision;
  std::string still;
  /// It shows what an app did of its own accord just after an edit, so it outranks earlier ones.
  bool follows_update = false;
  /// The targets that the person has put out of sight, as by scrolling a virtual list.
  std::set<std::string> dismissed;
  /// Those that were on the stage, as they were pointed at, when the app updated.
  std::set<std::string> kept;
};

/// What an examination is asked for, beyond the session's open Annotations.
struct Errand {
  std::set<std::string> closed_annotation_ids;
  std::vector<Glimpse> glimpses;
};

struct ChangedElsewhere {
  std::string route;
  /// The first few.
  std::vector<resolution::PageChange> changes;
  std::int64_t count = 0;
  /// What it was worked out from.
  std::string basis;
};

/// What the last whole examination of a session established.
struct Examined {
  /// The `PageState::content` that it is about.
  std::string content;
  std::set<std::string> current_archives;
  std::vector<ChangedElsewhere> changed_elsewhere;
  bool has_open_annotations = false;
  /// Set while some finding is provisional: the time from which it need not be.
  std::optional<std::chrono::steady_clock::time_point> settles_at;
};

/// Keeps evidence up to date, one session at a time, on a thread of its own. Safe to use from any
/// thread.
class Examiner {
public:
  explicit Examiner(Context& context);
  Examiner(const Examiner&) = delete;
  Examiner& operator=(const Examiner&) = delete;
  ~Examiner();

  /// Has the session examined soon.
  void request(const std::string& session_id, Errand errand = {});

  /// Waits for an examination that begins after this call, and leaves nothing provisional. Never
  /// call it inside a transaction.
  void await(const std::string& session_id, Errand errand,
             std::chrono::steady_clock::time_point deadline);

  /// Empty unless it is about that content.
  Examined examined(const std::string& session_id, const std::string& content) const;

  /// Those whose files are worth watching even with no tab.
  std::vector<std::string> sessions_with_open_annotations() const;

  /// Call this before the rest of the context goes. It ends the browser too.
  void stop();

private:
  struct Standing {
    Errand errand;
    /// These count requests.
    std::uint64_t requested = 0;
    std::uint64_t answered = 0;
    Examined examined;
  };

  std::uint64_t enqueue(const std::string& session_id, Errand errand);
  void wait_for_work(std::unique_lock<std::mutex>& lock);
  void work();

  Context& m_context;
  mutable std::mutex m_mutex;
  std::condition_variable m_changed;
  std::map<std::string, Standing> m_sessions;
  std::deque<std::string> m_queue;
  bool m_stopped = false;
  std::thread m_thread;
};

} // namespace vi::service
