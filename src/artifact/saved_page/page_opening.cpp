#include "artifact/saved_page/saved_page_artifact.hpp"

#include "artifact/common/allowed_origins.hpp"
#include "artifact/files/project.hpp"
#include "store/tables/annotations.hpp"
#include "util/text.hpp"
#include "util/url.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace vi::artifact {
namespace {

constexpr std::size_t k_most_remarks_of_a_kind = 4;
constexpr std::size_t k_max_remark_bytes = 400;

/// Changes the session's root, and rewrites its Annotations' routes, which are relative to the
/// root.
void move_root(store::Transaction& transaction, store::Session& session, const fs::path& root) {
  for (auto& annotation : store::open_and_recently_closed(transaction, session.id)) {
    auto& route = annotation.subject.route;
    const auto path = util::without_query(route);
    const auto file = fs::path(session.root.native() + util::percent_decode(path));
    if (util::is_within(root, file)) {
      route = route_of({file, root}) + route.substr(path.size());
      store::save_annotation(transaction, annotation);
    }
  }
  session.root = root;
}

std::vector<std::string> remarks_on_files(const PageState& state) {
  std::vector<std::string> remarks;
  for (const auto& asset : state.refused_assets) {
    if (remarks.size() == k_most_remarks_of_a_kind) {
      remarks.push_back(
          fmt::format("The review lists all {} refused assets.", state.refused_assets.size()));
      break;
    }
    const auto remark = fmt::format("Not served: {}. {} {}", util::quote(asset.reference),
                                    asset.reason, asset.remedy);
    remarks.push_back(util::one_line(util::shorten(remark, k_max_remark_bytes)));
  }
  return remarks;
}

bool is_missing(const fs::path& path) {
  std::error_code unknown;
  return !fs::exists(path, unknown) && !unknown;
}

std::size_t count_open_annotations(store::Transaction& transaction, const store::Session& session) {
  const auto open = store::count_open(transaction, session.id);
  return static_cast<std::size_t>(open.unsent + open.sent);
}

/// Remarks on related sessions whose page has gone. That this page is one of them renamed is only a
/// guess, so their Annotations stay where they are.
std::vector<std::string> remarks_on_stranded(store::Transaction& transaction,
                                             const store::Session& opened) {
  std::vector<std::string> remarks;
  for (const auto& other : store::all_sessions(transaction)) {
    const bool is_akin =
        other.project == opened.project || other.revision == opened.revision ||
        (other.location.filename() == opened.location.filename() && is_missing(other.project));
    const bool is_stranded = is_akin && other.id != opened.id &&
                             other.kind == SavedPageArtifact::k_kind && is_missing(other.location);
    const auto count = is_stranded ? count_open_annotations(transaction, other) : 0;
    if (count > 0 && remarks.size() < k_most_remarks_of_a_kind) {
      remarks.push_back(util::one_line(fmt::format(
          "{} has {}, but the file has gone. If it was renamed to this one, open it by that "
          "earlier path to read, send or close them.",
          other.location.string(), util::count_of(count, "open Annotation"))));
    }
  }
  return remarks;
}

} // namespace

bool SavedPageArtifact::takes(const control::OpenRequest& request) {
  return !request.url;
}

store::Session SavedPageArtifact::locate(const control::OpenRequest& request, store::Store* store,
                                         const std::function<bool(int port)>& /*is_own_port*/) {
  // A file that has gone, or is of no known format, still opens while it has open Annotations, or
  // they would be out of reach.
  if (store != nullptr && (is_missing(request.path) || !document::format_of(request.path))) {
    std::error_code unknown;
    auto transaction = store->begin();
    auto session = store::find_session_at(transaction, fs::weakly_canonical(request.path, unknown));
    if (session && count_open_annotations(transaction, *session) > 0) {
      return std::move(*session);
    }
  }
  const auto page = locate_saved_page(
      request.path, request.root.empty() ? std::nullopt : std::optional<fs::path>(request.root));
  return {.kind = k_kind,
          .location = page.file,
          .root = page.root,
          .is_root_given = !request.root.empty(),
          .project = project_of(page.file.parent_path(), request.working_directory)};
}

std::optional<store::Session> SavedPageArtifact::find(store::Transaction& transaction,
                                                      const store::Session& located) {
  return store::find_session_at(transaction, located.location);
}

bool SavedPageArtifact::amend(store::Transaction& transaction, store::Session& session,
                              const store::Session& located) {
  const bool has_new_root =
      located.is_root_given &&
      (session.root != located.root ||
       saved_page_at(session.location, session.root, session.is_root_given).is_in_catch_all_folder);
  if (has_new_root) {
    session.is_root_given = true;
    move_root(transaction, session, located.root);
  }
  return has_new_root;
}

Names SavedPageArtifact::names_of(const store::Session& session) {
  const auto route = route_of({session.location, session.root});
  return {.home_route = route,
          .source_uri = "file://" + util::percent_encode_path(session.location.native()),
          .title = path_in_project(session, session.location),
          .implied_route = route,
          .place = session.location,
          .key = session.location};
}

std::vector<std::string> SavedPageArtifact::remarks(const control::OpenRequest& request,
                                                    bool /*is_new*/) {
  auto remarks = omissions(request.agent ? Audience::agent : Audience::person);
  if (const auto problem = m_watcher.state().problem; problem && !request.agent) {
    remarks.push_back(*problem);
  }
  auto transaction = begin();
  // Pages that have gone are mentioned only until this review has its first Annotation.
  if (store::last_change(transaction, m_session.id) == 0) {
    const auto current = store::get_session(transaction, m_session.id);
    std::ranges::move(remarks_on_stranded(transaction, current), std::back_inserter(remarks));
  }
  return remarks;
}

std::vector<std::string> SavedPageArtifact::omissions(Audience audience) {
  auto state = m_watcher.state();
  if (const std::lock_guard lock(m_blocked_mutex); m_blocked.first == state.revision) {
    for (const auto& [origin, uses] : m_blocked.second) {
      state.remote_origins[origin].insert(uses.begin(), uses.end());
    }
  }
  auto transaction = begin();
  auto sentences = remarks_on_origins(remote_origins(m_surroundings.shell_port, transaction,
                                                     m_session.project, state.remote_origins),
                                      audience == Audience::agent);
  std::ranges::move(remarks_on_files(state), std::back_inserter(sentences));
  return sentences;
}

void SavedPageArtifact::note_blocked(const std::string& revision,
                                     const markup::OriginUses& blocked) {
  const std::lock_guard lock(m_blocked_mutex);
  m_blocked = {revision, blocked};
}

} // namespace vi::artifact
