#include "artifact/saved_page/page_watcher.hpp"

#include "artifact/files/confinement.hpp"
#include "artifact/saved_page/page_survey.hpp"
#include "artifact/serving/media_type.hpp"
#include "util/blake3.hpp"
#include "util/system/clock.hpp"
#include "util/text.hpp"

#include <algorithm>
#include <chrono>
#include <mutex>
#include <thread>

namespace vi::artifact {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

/// How long the files must stay as they are before a change is taken: ordinarily, and when one of
/// them looks half written.
constexpr auto k_quiet = 50ms;
constexpr auto k_timeout = 2s;
constexpr std::size_t k_max_later_files = 4096;

/// A file that only the browser's request made known.
struct LaterFile {
  std::string route;
  std::string first_digest;
  WatchedFile now;
  std::optional<RefusedAsset> refusal;
};

/// Everything that a state is made from.
struct Findings {
  Survey survey;
  std::map<fs::path, LaterFile> later;

  template <typename Visit>
  void for_each_file(const Visit& visit) const {
    for (const auto& [path, file] : survey.files) {
      visit(path, file);
    }
    for (const auto& [path, file] : later) {
      visit(path, file.now);
    }
  }
};

/// Whether a file that is still wanted has vanished, or looks less whole than it did.
bool looks_unfinished(const Findings& before, const Findings& after) {
  bool unfinished = false;
  after.for_each_file([&](const fs::path& path, const WatchedFile& file) {
    if (const auto was = before.survey.files.find(path); was != before.survey.files.end()) {
      unfinished |= file.wholeness < was->second.wholeness;
    } else if (const auto later = before.later.find(path); later != before.later.end()) {
      unfinished |= file.wholeness < later->second.now.wholeness;
    }
  });
  return unfinished;
}

/// How long the files have been quiet by their own times, up to `k_quiet`. A file that has
/// vanished has no time, and one in whole seconds says too little.
Clock::duration time_since_write(const std::vector<Signature>& now,
                                 const std::vector<Signature>& before) {
  std::chrono::nanoseconds quiet = k_quiet;
  for (std::size_t at = 0; at < now.size(); ++at) {
    if (at >= before.size() || now[at] != before[at]) {
      const std::chrono::nanoseconds written{now[at].changed_ns};
      const auto age = std::chrono::milliseconds(util::now()) - written;
      quiet = written % 1s == 0ns ? 0ns : std::clamp<std::chrono::nanoseconds>(age, 0ns, quiet);
    }
  }
  return quiet;
}

PageState state_of(const Findings& findings, PageState previous) {
  const auto& survey = findings.survey;
  if (survey.problem) {
    previous.problem = survey.problem;
    return previous;
  }
  PageState state{.revision = survey.revision,
                  .refused_assets = survey.refused_assets,
                  .remote_origins = survey.remote_origins};
  std::string changes;
  for (const auto& [path, file] : findings.later) {
    if (survey.files.contains(path)) {
      continue;
    }
    if (file.now.digest != file.first_digest) {
      changes += "\n" + file.route + " " + file.now.digest;
    }
    if (file.refusal) {
      state.refused_assets.push_back(*file.refusal);
    }
  }
  state.content =
      changes.empty() ? state.revision : "blake3:" + util::blake3_hex(state.revision + changes);
  return state;
}

} // namespace

class PageWatcher::Tracker {
public:
  enum class Urgency { when_quiet, unless_unfinished, regardless };

  explicit Tracker(const SavedPage& page) : m_page(page) {}

  /// Returns whether the state now agrees with the disk.
  bool update(Urgency urgency) {
    const std::lock_guard lock(m_disk_mutex);
    const auto now = Clock::now();
    if (!observe(now)) {
      return true;
    }
    // A file that never stops changing must not hold up the others for ever.
    const bool overdue = now - *m_first_change >= k_timeout;
    if (urgency == Urgency::when_quiet && now - m_last_change < k_quiet && !overdue) {
      return false;
    }
    const bool may_wait = urgency != Urgency::regardless && now - m_last_change < k_timeout;
    if (may_wait && m_seemed_unfinished) {
      return false;
    }
    auto findings = read();
    m_seemed_unfinished = may_wait && looks_unfinished(m_findings, findings);
    if (m_seemed_unfinished) {
      return false;
    }
    m_findings = std::move(findings);
    m_first_change.reset();
    store_snapshot();
    return true;
  }

  /// Waits out the quiet time of a change that has just begun, and says whether there was one.
  bool await_quiet() {
    std::unique_lock lock(m_disk_mutex);
    const auto quiet_at = m_first_change.value_or(Clock::time_point()) + k_quiet;
    lock.unlock();
    const bool is_recent = Clock::now() < quiet_at;
    std::this_thread::sleep_until(quiet_at);
    return is_recent;
  }

  bool names(const fs::path& asked) {
    const std::lock_guard lock(m_disk_mutex);
    const auto found = m_findings.survey.files.find(asked);
    return found != m_findings.survey.files.end() && !found->second.file.empty();
  }

  void note_request(const std::string& route) {
    const std::lock_guard lock(m_disk_mutex);
    const auto found = look_up(m_page, markup::address_of_route(route), route);
    auto& later = m_findings.later;
    if (found.kind == Lookup::Kind::folder || found.asked == m_page.file ||
        m_findings.survey.files.contains(found.asked) || later.contains(found.asked) ||
        later.size() >= k_max_later_files) {
      return;
    }
    auto& file = later[found.asked] = read_later_file(route);
    file.first_digest = file.now.digest;
    if (file.refusal && m_findings.survey.page) {
      store_snapshot();
    }
  }

  PageSnapshot snapshot() const {
    const std::lock_guard lock(m_snapshot_mutex);
    return m_snapshot;
  }

  /// True once for each change of the state.
  bool take_state_changed() {
    const std::lock_guard lock(m_snapshot_mutex);
    return std::exchange(m_state_changed, false);
  }

private:
  /// Returns whether the files need reading, and notes when they last changed.
  bool observe(Clock::time_point now) {
    std::vector<Signature> signatures;
    bool stale = m_findings.survey.files.empty();
    m_findings.for_each_file([&](const fs::path& path, const WatchedFile& file) {
      signatures.push_back(signature_of(path));
      stale |= file.fresh || signatures.back() != file.signature;
    });
    if (!stale) {
      m_first_change.reset();
      return false;
    }
    if (!m_first_change || signatures != m_last_seen) {
      m_last_change = now - time_since_write(signatures, m_last_seen);
      m_first_change = m_first_change.value_or(m_last_change);
      m_last_seen = std::move(signatures);
      m_seemed_unfinished = false;
    }
    return true;
  }

  Findings read() {
    Findings findings{survey_page(m_page, m_cache)};
    for (const auto& [path, earlier] : m_findings.later) {
      auto& file = findings.later[path] = read_later_file(earlier.route);
      file.first_digest = earlier.first_digest;
    }
    // The assets of a page that is briefly missing will be wanted again.
    if (findings.survey.page) {
      m_cache.forget_unused();
    }
    return findings;
  }

  LaterFile read_later_file(const std::string& route) {
    const auto found =
        look_up(m_page, markup::address_of_route(route), util::percent_decode(route));
    LaterFile file{
        .route = route, .now = {.signature = signature_of(found.asked)}, .refusal = found.refusal};
    if (found.kind == Lookup::Kind::file) {
      const bool is_page = is_page_file(found.file) && file.now.signature.size <= k_max_page_bytes;
      const auto facts = m_cache.read(found.file, is_page ? Reading::html : Reading::glance);
      file.now = watched_file(file.now.signature, *facts);
    }
    return file;
  }

  void store_snapshot() {
    const auto& page = m_findings.survey.page;
    PageSnapshot next{state_of(m_findings, snapshot().state)};
    if (page) {
      next.html = {page, &page->bytes};
    }
    const std::lock_guard lock(m_snapshot_mutex);
    m_state_changed |= next.state != m_snapshot.state;
    m_snapshot = std::move(next);
  }

  const SavedPage& m_page;

  /// Held while reading files. It guards everything down to the next mutex, and is taken first.
  std::mutex m_disk_mutex;
  FileCache m_cache;
  Findings m_findings;
  std::vector<Signature> m_last_seen;
  /// Set while a change has been seen and not yet taken.
  std::optional<Clock::time_point> m_first_change;
  Clock::time_point m_last_change;
  bool m_seemed_unfinished = false;

  mutable std::mutex m_snapshot_mutex;
  PageSnapshot m_snapshot;
  bool m_state_changed = false;
};

PageWatcher::PageWatcher(SavedPage page, std::function<void()> on_change)
    : m_page(std::move(page)), m_on_change(std::move(on_change)),
      m_tracker(std::make_unique<Tracker>(m_page)) {}

PageWatcher::~PageWatcher() = default;

const SavedPage& PageWatcher::page() const {
  return m_page;
}

PageState PageWatcher::state() const {
  return m_tracker->snapshot().state;
}

void PageWatcher::poll() {
  if (!m_tracker->update(Tracker::Urgency::when_quiet) && m_tracker->await_quiet()) {
    m_tracker->update(Tracker::Urgency::when_quiet);
  }
  publish();
}

PageState PageWatcher::refresh() {
  return snapshot().state;
}

PageSnapshot PageWatcher::snapshot() {
  const auto deadline = Clock::now() + k_timeout;
  while (!m_tracker->update(Clock::now() < deadline ? Tracker::Urgency::unless_unfinished
                                                    : Tracker::Urgency::regardless)) {
    std::this_thread::sleep_for(k_quiet);
  }
  publish();
  return m_tracker->snapshot();
}

bool PageWatcher::names(const fs::path& asked) const {
  return m_tracker->names(asked);
}

void PageWatcher::note_request(const std::string& route) {
  m_tracker->note_request(route);
  publish();
}

void PageWatcher::publish() {
  if (m_tracker->take_state_changed() && m_on_change) {
    m_on_change();
  }
}

} // namespace vi::artifact
