#include "service/lifetime.hpp"

#include "control/agent_locks.hpp"
#include "review/ownership.hpp"
#include "service/data_directory_lock.hpp"
#include "service/port.hpp"
#include "util/at_exit.hpp"
#include "util/crypto.hpp"
#include "util/system/log.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>

namespace vi::service {
namespace {

using namespace std::chrono_literals;
using std::chrono::steady_clock;

constexpr auto k_watch_interval = 100ms;
constexpr auto k_housekeeping_interval = 500ms;

} // namespace

Service::Service(const control::DataDirectory& data, const ServeOptions& options, Routes routes)
    : m_options(options), m_routes(std::move(routes)), m_lock(take_data_directory(data)),
      m_listener(take_shell_port(data, options.port)),
      m_context(data, options.layer_script, m_listener.port), m_last_needed(steady_clock::now()) {
  util::log::start(data.log());
  control::sweep_agents(data);
  m_record = {::getpid(), m_context.port, control::own_build(), util::random_secret()};
  watch_former_ports();
  m_server.emplace(std::move(m_listener), [this](net::Exchange& exchange) { handle(exchange); });
  control::write_record(data, m_record);
  util::log::info(fmt::format("Version {} started on port {} as pid {}", m_record.build.version,
                              m_record.port, m_record.pid));
}

Service::~Service() {
  m_context.tabs.expect_back();
  // The record goes first, so that a held call that is cut off can tell a stop from a crash.
  const auto record = control::read_record(m_context.data);
  if (record && record->token == m_record.token) {
    control::remove_record(m_context.data);
  }
  m_context.stop_work();
  m_former_ports.clear();
  m_server.reset();
  util::log::info("Stopped");
}

void Service::run() {
  auto next_housekeeping = steady_clock::now();
  while (!m_stop.wait(k_watch_interval)) {
    try {
      watch_pages();
      if (steady_clock::now() < next_housekeeping) {
        continue;
      }
      next_housekeeping = steady_clock::now() + k_housekeeping_interval;
      if (!is_needed()) {
        return;
      }
      watch_agents();
      m_context.devices.close_expired(steady_clock::now());
      m_former_ports.remove_if([](FormerPort& port) { return !port.serve_when_free(); });
      m_context.storage.store.checkpoint();
    } catch (const std::exception& error) {
      util::log::error(error.what());
    }
  }
}

void Service::handle(net::Exchange& exchange) {
  ++m_active_requests;
  const util::AtExit done([this] {
    m_last_needed = steady_clock::now();
    --m_active_requests;
  });
  m_routes(*this, exchange);
}

void Service::watch_former_ports() {
  const auto& data = m_context.data;
  for (const auto port : former_ports(data)) {
    m_former_ports.emplace_back(data, static_cast<int>(port),
                                [this](net::Exchange& exchange) { handle(exchange); });
  }
}

void Service::watch_pages() {
  const auto with_tabs = m_context.connections.sessions_with_tabs();
  const auto with_annotations = m_context.scheduler.sessions_with_open_annotations();
  std::set watched(with_tabs.begin(), with_tabs.end());
  watched.insert(with_annotations.begin(), with_annotations.end());
  for (const auto& session_id : watched) {
    m_context.artifacts.of(session_id)->watcher().poll();
  }
}

/// Polls each session's agent, since one that is killed or falls silent sends no word.
void Service::watch_agents() {
  for (const auto& session_id : m_context.connections.sessions_with_tabs()) {
    auto transaction = m_context.storage.store.begin();
    const auto session = store::get_session(transaction, session_id);
    const auto agent = review::view_agent(m_context.views, transaction, session);
    if (std::exchange(m_agents_seen[session_id], agent) != agent) {
      m_context.changes.notify(session_id);
    }
  }
}

bool Service::is_needed() {
  if (has_lost_data_directory(m_context.data)) {
    return false;
  }
  const auto now = steady_clock::now();
  if (!m_options.idle_exit || m_active_requests > 0 ||
      now - m_last_needed.load() < *m_options.idle_exit) {
    return true;
  }
  // Stay while a session has a living owner, since the person may yet open its URL.
  auto transaction = m_context.storage.store.begin();
  const bool has_agent = std::ranges::any_of(store::all_sessions(transaction), [&](auto& session) {
    return review::has_living_owner(m_context.data, session);
  });
  m_last_needed = now;
  return has_agent;
}

} // namespace vi::service
