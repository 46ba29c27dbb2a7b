#include "artifact/app/app_artifact.hpp"

#include "net/headers.hpp"

namespace vi::artifact {
namespace {

using namespace std::chrono_literals;
using std::chrono::steady_clock;

/// The time limit for copying files into an archive. The rest are fetched when the still is drawn.
constexpr auto k_time_to_copy = 2s;
/// The `Accept` header for copies. Vite gives a stylesheet as a script unless it is asked for as
/// one.
constexpr const char* k_accepted = "text/css,image/webp,image/*,font/*,*/*;q=0.1";

} // namespace

AppArtifact::AppArtifact(Surroundings surroundings, store::Session session)
    : LiveArtifact(std::move(surroundings), std::move(session), m_watcher),
      m_server(markup::parse_app_address(m_session.location.native()).origin,
               m_surroundings.is_own_port),
      m_watcher(
          m_server, m_session.root, m_session.route, [this] { note_change(); },
          m_surroundings.data_folder) {}

void AppArtifact::serve(net::Listener listener) {
  const int port = listener.port;
  AppOptions options{.token = m_session.gateway_token,
                     .shell_port = m_surroundings.shell_port,
                     .route = m_session.route,
                     .layer_script = m_surroundings.layer_script,
                     .take_storage_reset = [this] { return take_storage_reset(); },
                     .find_archived = std::bind_front(&AppArtifact::find_archived, this)};
  const auto& gateway =
      m_gateway.emplace(std::move(listener), m_server, m_watcher, std::move(options));
  m_served = {port, gateway.origin(), gateway.entry_url(), gateway.archive_secret()};
}

void AppArtifact::stop_serving() {
  m_gateway.reset();
}

Visit AppArtifact::visit(const std::string& route, int /*port*/) {
  if (const auto problem = m_server.problem()) {
    throw util::unavailable(*problem + " Start the app's dev server, and check again.");
  }
  return {tab_for_load(""), route.empty() ? m_session.route : route};
}

void AppArtifact::complete_view(protocol::SessionView& view, const PageState& /*state*/) {
  using protocol::Followed;
  view.app = {m_session.location, m_watcher.why_no_source() ? Followed::server : Followed::source};
}

Archive AppArtifact::archive_now(const std::string& /*route*/, const std::set<std::string>& paths) {
  return archive_of(m_watcher.state().revision, paths);
}

std::optional<std::string> AppArtifact::archive_at(const std::string& revision,
                                                   const std::string& /*route*/,
                                                   const std::set<std::string>& paths) {
  return archive_of(revision, paths).id;
}

browser::TabSettings AppArtifact::tab_for_load(const std::string& /*archive*/) {
  return {.own_origin = m_session.location, .allows_any_origin = true};
}

browser::TabSettings AppArtifact::tab_for_still(const std::string& archive) {
  return {.own_origin = origin_of_archive(archive), .allows_any_origin = true};
}

std::optional<evidence::Reason>
AppArtifact::why_unfollowed(const annotation::PointedTarget& pointed) {
  using evidence::Reason;
  if (m_watcher.why_no_source()) {
    return m_server.has_cookies() ? std::optional(Reason{Reason::Kind::no_source}) : std::nullopt;
  }
  return why_untraced(pointed);
}

/// Copies the `targets` that the revision's archive lacks, unless the app has been edited since.
/// Each target is a path and a query.
Archive AppArtifact::archive_of(const std::string& revision, std::set<std::string> targets) {
  auto archive = keep_archive({.revision = revision});
  std::erase_if(targets,
                [&](const std::string& target) { return !lacks_copy(archive.id, target); });
  if (targets.empty() || m_watcher.refresh().revision != revision) {
    return archive;
  }
  const auto deadline = steady_clock::now() + k_time_to_copy;
  std::vector<store::ArchivedFile> files;
  for (const auto& target : targets) {
    if (auto copy = steady_clock::now() < deadline ? copy_of(target) : std::nullopt) {
      files.push_back(std::move(*copy));
    }
  }
  if (m_watcher.refresh().revision == revision) {
    auto transaction = begin();
    store::extend_archive(transaction, m_session.id, archive.id, files);
    transaction.commit();
  }
  return archive;
}

std::optional<store::ArchivedFile> AppArtifact::copy_of(const std::string& target) const {
  try {
    const auto response = m_server.fetch({.target = target,
                                          .headers = {{"Accept", k_accepted}},
                                          .as_person = true,
                                          .timeout = k_time_to_copy});
    const std::string media_type(net::find_header(response.headers, "Content-Type"));
    if (response.status != 200 || !may_be_drawn(net::media_type_in(response.headers))) {
      return store::ArchivedFile{.path = target};
    }
    return store::ArchivedFile{.path = target,
                               .keeping = store::Keeping::copied,
                               .content = m_surroundings.storage->blobs.put(response.body),
                               .media_type = media_type};
  } catch (const util::Failure&) {
    // The file is left out, since a picture with a gap is better than none.
    return std::nullopt;
  }
}

std::optional<ArchivedResponse> AppArtifact::find_archived(const std::string& archive,
                                                           const std::string& target) const {
  auto transaction = begin();
  revision_of(transaction, archive);
  const auto file = store::find_archived_file(transaction, m_session.id, archive, target);
  if (!file || file->keeping != store::Keeping::copied) {
    return std::nullopt;
  }
  return ArchivedResponse{file->media_type, m_surroundings.storage->blobs.path_of(file->content)};
}

} // namespace vi::artifact
