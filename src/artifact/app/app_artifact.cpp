#include "artifact/app/app_artifact.hpp"

#include "artifact/app/app_sources.hpp"
#include "artifact/app/app_styles.hpp"
#include "net/headers.hpp"
#include "store/tables/revisions.hpp"
#include "util/text.hpp"
#include <sys/stat.h>

namespace vi::artifact {
namespace {

using namespace std::chrono_literals;
using std::chrono::steady_clock;

/// The time limit for copying files into an archive. The rest are fetched when the still is drawn.
constexpr auto k_time_to_copy = 2s;
/// The `Accept` header for copies. Vite gives a stylesheet as a script unless it is asked for as
/// one.
constexpr const char* k_accepted = "text/css,image/webp,image/*,font/*,*/*;q=0.1";

/// The most files that are kept for a target: those of its tag, its uses and what it encloses.
constexpr std::size_t k_most_sources = 1 + annotation::k_max_uses + annotation::k_max_enclosed;

/// Allows for coarse file times, and for the time between working out a revision and recording it.
constexpr util::Timestamp k_clock_margin_ms = 2000;

/// Compares `time` with the file's last change of status, which no tool can set back.
bool is_untouched_since(const fs::path& file, util::Timestamp time) {
  struct stat status {};
  return ::stat(file.c_str(), &status) == 0 &&
         util::Timestamp{status.st_ctime} * 1000 + k_clock_margin_ms < time;
}

} // namespace

AppArtifact::AppArtifact(Surroundings surroundings, store::Session session)
    : Artifact(std::move(surroundings), std::move(session)),
      m_server(markup::parse_app_address(m_session.location.native()).origin,
               m_surroundings.is_own_port),
      m_watcher(
          m_server, m_session.root, m_session.route, [this] { note_change(); },
          m_surroundings.data_folder),
      m_index(m_session.project, m_watcher) {}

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

bool AppArtifact::lacks_copy(const std::string& archive, const std::string& path) {
  auto transaction = begin();
  return !store::find_archived_file(transaction, m_session.id, archive, path);
}

browser::TabSettings AppArtifact::tab_for_load(const std::string& /*archive*/) {
  return {.own_origin = m_session.location, .allows_any_origin = true};
}

browser::TabSettings AppArtifact::tab_for_still(const std::string& archive) {
  return {.own_origin = origin_of_archive(archive), .allows_any_origin = true};
}

StampCheck AppArtifact::stamp_check(const std::string& revision) {
  const auto is_unedited = [this, revision](const fs::path& file) {
    return is_unedited_since(revision, file, false);
  };
  return [sources = AppSources(m_session, m_documents, m_index, is_unedited)](
             const StampedTarget& target) mutable {
    return sources.check(target);
  };
}

void AppArtifact::keep_sources(const std::string& target_id, const std::string& revision,
                               const std::vector<std::string>& files) {
  AppSources sources(m_session, m_documents, m_index,
                     [&](const fs::path& file) { return is_unedited_since(revision, file, true); });
  for (const auto& file : std::span(files).first(std::min(files.size(), k_most_sources))) {
    sources.keep(target_id, file);
  }
}

std::vector<fs::path> AppArtifact::source_files(const std::vector<std::string>& /*paths*/) {
  return m_watcher.recent_files();
}

void AppArtifact::place_styles(std::vector<annotation::StyleRule>& rules) {
  place_app_styles(m_session, rules);
}

std::optional<evidence::Reason>
AppArtifact::why_unfollowed(const annotation::PointedTarget& pointed) {
  using evidence::Reason;
  if (m_watcher.why_no_source()) {
    return m_server.has_cookies() ? std::optional(Reason{Reason::Kind::no_source}) : std::nullopt;
  }
  const auto& stamp = pointed.stamp;
  const bool names_own_file = stamp && !stamp->document.empty() &&
                              stamp->relation != annotation::StampRelation::parsed &&
                              stamp->document.find("node_modules") == std::string::npos;
  if (!names_own_file || pointed.target.source_provenance) {
    return std::nullopt;
  }
  return Reason{Reason::Kind::untraced, util::one_line(m_session.root.native())};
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

bool AppArtifact::is_unedited_since(const std::string& revision, const fs::path& file,
                                    bool is_at_pointing) {
  // A check reads the source at once, and has no revision.
  if (m_surroundings.storage == nullptr) {
    return true;
  }
  auto transaction = begin();
  const auto first_seen = store::first_seen_at(transaction, m_session.id, revision);
  transaction.commit();
  if (first_seen && is_untouched_since(file, *first_seen)) {
    return true;
  }
  const bool revision_covers_file = m_session.root.empty() || util::is_within(m_session.root, file);
  return (revision_covers_file || is_at_pointing) && m_watcher.refresh().revision == revision;
}

} // namespace vi::artifact
