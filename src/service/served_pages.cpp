#include "service/served_pages.hpp"

#include "gateway/gateway.hpp"
#include "service/archives.hpp"
#include "service/context.hpp"
#include "service/freezer.hpp"
#include "service/origins.hpp"
#include "service/provenance.hpp"
#include "store/sessions.hpp"
#include "util/log.hpp"

namespace vi::service {
namespace {

/// Takes the session's own port if it is free, and else one that no other session remembers.
net::Listener take_port(store::Transaction& transaction, store::Session& session) {
  if (session.gateway_port != 0) {
    if (auto listener = net::listen_on_loopback(static_cast<int>(session.gateway_port))) {
      return std::move(*listener);
    }
  }
  // Held open until the end, so that the system does not offer them again.
  std::vector<net::Listener> spoken_for;
  while (auto listener = net::listen_on_loopback(0)) {
    if (!store::is_gateway_port(transaction, listener->port)) {
      session.gateway_port = listener->port;
      session.needs_storage_reset = true;
      store::save_session(transaction, session);
      return std::move(*listener);
    }
    spoken_for.push_back(std::move(*listener));
  }
  throw util::unavailable("No port is free for the artifact.");
}

bool take_storage_reset(Context& context, const std::string& session_id) {
  auto transaction = context.store.begin();
  auto session = store::get_session(transaction, session_id);
  if (!std::exchange(session.needs_storage_reset, false)) {
    return false;
  }
  store::save_session(transaction, session);
  transaction.commit();
  return true;
}

void note_change(Context& context, const std::string& session_id, const gateway::PageState& state) {
  try {
    if (!state.revision.empty()) {
      auto transaction = context.store.begin();
      store::record_revision(transaction, session_id, state.revision);
      transaction.commit();
    }
  } catch (const util::Failure& failure) {
    util::log::error(failure.what());
  }
  context.examiner.request(session_id);
  context.bell.ring(session_id);
}

std::shared_ptr<gateway::PageWatcher> watch(Context& context, const store::Session& session) {
  // The watcher's callback needs the watcher, which must not come to own itself.
  const auto self = std::make_shared<const gateway::PageWatcher*>();
  auto watcher = std::make_shared<gateway::PageWatcher>(
      artifact::SavedPage{session.location, session.root},
      [&context, id = session.id, self] { note_change(context, id, (*self)->state()); });
  *self = watcher.get();
  return watcher;
}

} // namespace

ServedPages::ServedPages(Context& context) : m_context(context) {}

ServedPages::~ServedPages() = default;

ServedPage ServedPages::serve(const std::string& session_id) {
  std::unique_lock lock(m_mutex);
  auto found = m_entries.find(session_id);
  if (found == m_entries.end()) {
    found = m_entries.emplace(session_id, start(session_id)).first;
  }
  auto page = found->second.page;
  lock.unlock();

  const auto state = page.watcher->state();
  if (state.revision.empty() && !state.problem) {
    page.watcher->refresh();
  }
  return page;
}

void ServedPages::withdraw(const std::string& session_id) {
  const std::lock_guard lock(m_mutex);
  m_entries.erase(session_id);
}

ServedPages::Entry ServedPages::start(const std::string& session_id) {
  auto& context = m_context;
  auto transaction = context.store.begin();
  auto session = store::get_session(transaction, session_id);
  auto listener = take_port(transaction, session);
  transaction.commit();

  gateway::Options options{
      .token = session.gateway_token,
      .shell_port = context.port,
      .layer_script = context.layer_script,
      .take_storage_reset = [&context,
                             session_id] { return take_storage_reset(context, session_id); },
      .register_document =
          [&context, session_id](const fs::path& file, std::string_view html) {
            return keep_document(context, session_id, file, html);
          },
      .allowed_origins =
          [&context, project = session.project] {
            auto reading = context.store.begin();
            return allowed_origins(context, reading, project);
          },
      .find_archived =
          [&context, session_id](const std::string& archive, const std::string& path) {
            return find_archived(context, session_id, archive, path);
          },
  };
  Entry entry{.page = {.watcher = watch(context, session), .port = listener.port}};
  entry.gateway = std::make_unique<gateway::Gateway>(std::move(listener), *entry.page.watcher,
                                                     std::move(options));
  entry.page.origin = entry.gateway->origin();
  entry.page.entry_url = entry.gateway->entry_url();
  entry.page.archive_secret = entry.gateway->archive_secret();
  entry.page.freezer = std::make_shared<Freezer>(entry.page.watcher->page(), context.blobs);
  return entry;
}

} // namespace vi::service
