#include "artifact/site/site_artifact.hpp"

#include "artifact/files/project.hpp"
#include "artifact/serving/access.hpp"
#include "control/settings.hpp"
#include "markup/app_address.hpp"
#include "util/text.hpp"

#include <fmt/core.h>

namespace vi::artifact {
namespace {

constexpr std::string_view k_location_prefix = "site:";

markup::Origin origin_of(const store::Session& session) {
  return markup::parse_app_address(session.location.native().substr(k_location_prefix.size()))
      .origin;
}

util::Failure never_loaded() {
  return util::forbidden(
      "A site is seen only in the person's own tab. The service never loads it.");
}

/// A URL from the two slashes after its scheme.
std::string_view without_scheme(std::string_view url) {
  return url.substr(std::min(url.find("//"), url.size()));
}

fs::path folder_of_project(const std::string& typed) {
  // The service's own working directory means nothing to the person.
  if (!typed.starts_with('/') && !typed.starts_with("~/")) {
    throw util::invalid("Give the project's folder as a whole path, such as ~/work/shop.");
  }
  std::error_code error;
  auto folder = fs::canonical(control::absolute_path(typed), error);
  if (error || !fs::is_directory(folder, error)) {
    throw util::invalid(fmt::format("There is no folder {}.", util::quote(typed)));
  }
  if (is_top_or_home(folder)) {
    throw util::invalid(fmt::format("{} is not a project. Give the folder that the agent works in.",
                                    util::quote(typed)));
  }
  return folder;
}

} // namespace

bool SiteArtifact::takes(const control::OpenRequest& request) {
  return request.site.has_value();
}

store::Session SiteArtifact::locate(const control::OpenRequest& request, store::Store* /*store*/,
                                    const std::function<bool(int port)>& /*is_own_port*/) {
  const auto origin = markup::parse_app_address(request.site.value_or("")).origin;
  const auto root = folder_of_project(request.root);
  return {.kind = k_kind,
          .location = std::string(k_location_prefix) + origin.text,
          .route = "/",
          .root = root,
          .is_root_given = true,
          .project = project_of(root, root)};
}

std::optional<store::Session> SiteArtifact::find(store::Transaction& transaction,
                                                 const store::Session& located) {
  return store::find_session_at(transaction, located.location, located.project);
}

bool SiteArtifact::amend(store::Transaction& /*transaction*/, store::Session& session,
                         const store::Session& located) {
  return std::exchange(session.root, located.root) != located.root;
}

Names SiteArtifact::names_of(const store::Session& session) {
  const auto origin = origin_of(session).text;
  return {.home_route = session.route,
          .source_uri = origin,
          .title = origin,
          .place = session.project,
          .key = session.location.native() + " " + session.project.native(),
          .is_in_extension = true};
}

SiteArtifact::SiteArtifact(Surroundings surroundings, store::Session session)
    : LiveArtifact(std::move(surroundings), std::move(session), m_watcher),
      m_origin(origin_of(m_session)),
      m_watcher(
          {.root = m_session.root, .skipped = fs::weakly_canonical(m_surroundings.data_folder)},
          m_session.reloads, [this] { note_change(); }) {}

void SiteArtifact::serve(net::Listener listener) {
  m_served = {.port = listener.port, .archive_secret = make_archive_secret()};
  m_reserved = std::move(listener);
}

void SiteArtifact::stop_serving() {
  m_reserved = {};
}

Visit SiteArtifact::visit(const std::string& /*route*/, int /*port*/) {
  throw never_loaded();
}

std::vector<std::string> SiteArtifact::remarks(const control::OpenRequest& /*request*/,
                                               bool /*is_new*/) {
  return {};
}

std::vector<std::string> SiteArtifact::omissions(Audience /*audience*/) {
  return {
      fmt::format("{} is reviewed in the person's own tab, through the extension. An edit is "
                  "measured only once that tab shows it: after a hot update, or when they "
                  "reload. Pictures of ink and recordings are drawn from a copy, which lacks files "
                  "that the tab could not read.{}",
                  m_origin.text,
                  m_origin.is_loopback()
                      ? ""
                      : " The site is not on this machine, so an edit may need deploying first, "
                        "and check_artifact cannot load it.")};
}

void SiteArtifact::note_reload() {
  auto transaction = begin();
  store::count_reload(transaction, m_session.id);
  transaction.commit();
  m_watcher.count_reload();
}

void SiteArtifact::complete_view(protocol::SessionView& view, const PageState& /*state*/) {
  view.app = {m_origin.text, protocol::Followed::source};
}

Archive SiteArtifact::archive_now(const std::string& /*route*/,
                                  const std::set<std::string>& /*paths*/) {
  return keep_archive({.revision = m_watcher.state().revision});
}

std::optional<std::string> SiteArtifact::archive_at(const std::string& revision,
                                                    const std::string& /*route*/,
                                                    const std::set<std::string>& /*paths*/) {
  return keep_archive({.revision = revision}).id;
}

void SiteArtifact::keep_supplied(const std::string& revision,
                                 const std::vector<SuppliedFile>& files) {
  const auto archive = keep_archive({.revision = revision}).id;
  std::vector<store::ArchivedFile> kept;
  for (const auto& [head, bytes] : files) {
    if (lacks_copy(archive, head.path)) {
      kept.push_back(bytes.empty()
                         ? store::ArchivedFile{.path = head.path}
                         : store::ArchivedFile{.path = head.path,
                                               .keeping = store::Keeping::copied,
                                               .content = m_surroundings.storage->blobs.put(bytes),
                                               .media_type = util::one_line(head.media_type)});
    }
  }
  auto transaction = begin();
  store::extend_archive(transaction, m_session.id, archive, kept);
  transaction.commit();
}

browser::TabSettings SiteArtifact::tab_for_load(const std::string& /*archive*/) {
  throw never_loaded();
}

browser::TabSettings SiteArtifact::tab_for_still(const std::string& archive) {
  return {.own_origin = origin_of_archive(archive),
          .kept_file = std::bind_front(&SiteArtifact::kept_file, this, archive)};
}

std::optional<browser::KeptFile> SiteArtifact::kept_file(const std::string& archive,
                                                         std::string_view url) const {
  auto path = without_scheme(url);
  // A still names the site's files by their paths, and a stylesheet may name them in full.
  for (const auto& origin : {origin_of_archive(archive), m_origin.text}) {
    if (const auto own = without_scheme(origin); path.starts_with(std::string(own) + "/")) {
      path.remove_prefix(own.size());
      break;
    }
  }
  auto transaction = begin();
  const auto file = store::find_archived_file(transaction, m_session.id, archive, path);
  transaction.commit();
  if (!file || file->keeping != store::Keeping::copied) {
    return std::nullopt;
  }
  return browser::KeptFile{file->media_type, m_surroundings.storage->blobs.get(file->content)};
}

std::optional<evidence::Reason>
SiteArtifact::why_unfollowed(const annotation::PointedTarget& pointed) {
  // Only a target that is traced to this machine's source is known to change with that alone.
  const bool follows_source = m_origin.is_loopback() && pointed.target.source_provenance;
  return follows_source ? std::nullopt
                        : std::optional(evidence::Reason{evidence::Reason::Kind::not_reloaded});
}

evidence::Reason SiteArtifact::why_unwitnessed(evidence::Reason /*usual*/) const {
  return {evidence::Reason::Kind::not_loaded_since};
}

} // namespace vi::artifact
