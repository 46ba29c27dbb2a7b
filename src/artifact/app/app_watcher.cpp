#include "artifact/app/app_watcher.hpp"

#include "artifact/app/server_follower.hpp"
#include "artifact/watching/source_follower.hpp"

namespace vi::artifact {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

constexpr auto k_connect_interval_while_up = 500ms;
constexpr auto k_connect_interval_while_down = 150ms;

fs::path canonical_or_empty(const fs::path& path) {
  std::error_code missing;
  return fs::canonical(path, missing);
}

Resource::Kind kind_of(AppWatcher::Relayed what) {
  if (what == AppWatcher::Relayed::document) {
    return Resource::Kind::document;
  }
  return what == AppWatcher::Relayed::script ? Resource::Kind::script : Resource::Kind::style;
}

} // namespace

struct AppWatcher::State {
  const DevServer& server;
  std::function<void()> on_change;
  ServerFollower server_follower;

  /// Held while looking at the disk or probing the server, and locked before `publishing`.
  std::mutex looking;
  SourceFollower source;
  std::optional<std::string> problem;
  Clock::time_point next_connect;

  std::mutex publishing;
  PageState published;
  std::optional<std::string> why_no_source;

  void try_connecting() {
    problem = server.problem();
    next_connect =
        Clock::now() + (problem ? k_connect_interval_while_down : k_connect_interval_while_up);
  }

  bool follows_server() const {
    return source.why_no_source() && !problem;
  }

  /// Publishes the state. Takes over the lock on `looking`, and releases it before `on_change`
  /// runs.
  PageState publish(std::unique_lock<std::mutex> looked) {
    const auto revision = source.why_no_source() ? server_follower.revision() : source.revision();
    PageState next{.revision = revision, .content = revision, .problem = problem};
    std::unique_lock lock(publishing);
    why_no_source = source.why_no_source();
    const bool changed = std::exchange(published, next) != next;
    lock.unlock();
    looked.unlock();
    if (changed && on_change) {
      on_change();
    }
    return next;
  }
};

AppWatcher::AppWatcher(const DevServer& server, fs::path root, const std::string& route,
                       std::function<void()> on_change, const fs::path& data_folder)
    : m_state(new State{.server = server,
                        .on_change = std::move(on_change),
                        .server_follower = ServerFollower(server, route),
                        .source = SourceFollower({.root = std::move(root),
                                                  .skipped = canonical_or_empty(data_folder)})}) {}

AppWatcher::~AppWatcher() = default;

PageState AppWatcher::state() const {
  const std::lock_guard lock(m_state->publishing);
  return m_state->published;
}

void AppWatcher::poll() {
  std::unique_lock lock(m_state->looking, std::try_to_lock);
  if (!lock) {
    return;
  }
  m_state->source.poll();
  if (Clock::now() >= m_state->next_connect) {
    m_state->try_connecting();
  }
  if (m_state->follows_server()) {
    m_state->server_follower.poll();
  }
  m_state->publish(std::move(lock));
}

PageState AppWatcher::refresh() {
  std::unique_lock lock(m_state->looking);
  m_state->source.refresh();
  m_state->try_connecting();
  if (m_state->follows_server()) {
    lock.unlock();
    m_state->server_follower.refresh();
    lock.lock();
  }
  return m_state->publish(std::move(lock));
}

std::optional<std::string> AppWatcher::why_no_source() const {
  const std::lock_guard lock(m_state->publishing);
  return m_state->why_no_source;
}

std::vector<fs::path> AppWatcher::files() const {
  const std::lock_guard lock(m_state->looking);
  return m_state->source.files();
}

std::vector<fs::path> AppWatcher::recent_files() const {
  const std::lock_guard lock(m_state->looking);
  return m_state->source.recent_files();
}

void AppWatcher::note_relayed(Relayed what, const std::string& target) {
  if (const auto normalised = target_of(target, "/", m_state->server.origin())) {
    Resource resource{kind_of(what), *normalised};
    if (is_worth_following(resource)) {
      m_state->server_follower.note_relayed(std::move(resource));
    }
  }
}

} // namespace vi::artifact
