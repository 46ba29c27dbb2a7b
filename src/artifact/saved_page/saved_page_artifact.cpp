#include "artifact/saved_page/saved_page_artifact.hpp"

#include "artifact/common/allowed_origins.hpp"
#include "artifact/files/confinement.hpp"
#include "artifact/saved_page/content_policy.hpp"
#include "artifact/saved_page/page_stamps.hpp"
#include "artifact/serving/entry.hpp"
#include "store/tables/evidence.hpp"
#include "util/keys.hpp"
#include "util/system/log.hpp"
#include "util/text.hpp"
#include "util/url.hpp"

namespace vi::artifact {
SavedPageArtifact::SavedPageArtifact(Surroundings surroundings, store::Session session)
    : Artifact(std::move(surroundings), std::move(session)),
      m_watcher(saved_page_at(m_session.location, m_session.root, m_session.is_root_given),
                [this] { note_change(); }) {
  if (m_surroundings.storage != nullptr) {
    m_archiver.emplace(m_watcher.page(), m_surroundings.storage->blobs);
  }
}

void SavedPageArtifact::serve(net::Listener listener) {
  const int port = listener.port;
  Options options{.token = m_session.gateway_token,
                  // With no shell, the page's own origin stands in for the shell's.
                  .shell_port = m_surroundings.shell_port == 0 ? port : m_surroundings.shell_port,
                  .layer_script = m_surroundings.layer_script,
                  .take_storage_reset = [this] { return take_storage_reset(); },
                  .register_document = std::bind_front(&SavedPageArtifact::keep_document, this),
                  .allowed_origins = m_surroundings.allowed_origins};
  if (m_archiver) {
    options.find_archived = std::bind_front(&SavedPageArtifact::find_archived, this);
  }
  const auto& gateway = m_gateway.emplace(std::move(listener), m_watcher, std::move(options));
  m_served = {port, gateway.origin(), gateway.entry_url(), gateway.archive_secret(),
              gateway.origin() + std::string(k_blank_path)};
}

void SavedPageArtifact::stop_serving() {
  m_gateway.reset();
}

Visit SavedPageArtifact::visit(const std::string& route, int port) {
  if (const auto problem = m_watcher.refresh().problem) {
    throw util::unavailable(*problem);
  }
  if (!m_gateway) {
    auto listener = net::listen_on_loopback(port);
    if (!listener) {
      throw util::unavailable("No port is free for the page.");
    }
    serve(std::move(*listener));
  }
  return {{.own_origin = m_served.origin,
           .allowed_origins = util::keys_of(m_surroundings.allowed_origins())},
          entry_url_at("", m_session.gateway_token) +
              (route.empty() ? "" : "&route=" + util::percent_encode_path(route))};
}

void SavedPageArtifact::complete_view(protocol::SessionView& view, const PageState& state) {
  view.source_file = path_in_project(m_session, m_session.location);
  view.content = content_under(state.content, m_surroundings.allowed_origins());
  auto transaction = begin();
  view.remote_origins = remote_origins(m_surroundings.shell_port, transaction, m_session.project,
                                       state.remote_origins);
}

Archive SavedPageArtifact::archive_now(const std::string& route,
                                       const std::set<std::string>& paths) {
  // From now on an edit to any of these files is noticed, even if only a linked page uses it.
  m_watcher.note_request(std::string(util::without_query(route)));
  for (const auto& path : paths) {
    m_watcher.note_request(path);
  }
  // Refreshing waits for a save that is half done.
  m_watcher.refresh();
  return keep_archive(m_archiver.value().copy_files(route, paths));
}

std::optional<std::string> SavedPageArtifact::archive_at(const std::string& revision,
                                                         const std::string& route,
                                                         const std::set<std::string>& paths) {
  if (!m_watcher.refresh().problem) {
    if (auto archive = keep_archive(m_archiver.value().copy_files(route, paths));
        archive.revision == revision) {
      return std::move(archive.id);
    }
  }
  auto transaction = begin();
  auto earlier = store::find_archive_of(transaction, m_session.id, revision);
  if (earlier) {
    // Adding the archive again records its use, so that it is not pruned before a still names it.
    store::add_archive(transaction, m_session.id, *earlier, {.revision = revision});
    transaction.commit();
  }
  return earlier;
}

bool SavedPageArtifact::lacks_copy(const std::string& archive, const std::string& path) {
  auto transaction = begin();
  const auto file = store::find_archived_file(transaction, m_session.id, archive,
                                              util::percent_decode(util::without_query(path)));
  return file && file->keeping == store::Keeping::left_on_disk;
}

browser::TabSettings SavedPageArtifact::tab_for_load(const std::string& archive) {
  return tab_for_still(archive);
}

browser::TabSettings SavedPageArtifact::tab_for_still(const std::string& archive) {
  return {.own_origin = origin_of_archive(archive),
          .allowed_origins = util::keys_of(m_surroundings.allowed_origins())};
}

std::string SavedPageArtifact::origins_mark() {
  return content_under("", m_surroundings.allowed_origins());
}

StampCheck SavedPageArtifact::stamp_check(const std::string& /*revision*/) {
  return check_of_page_stamps(m_session, m_documents);
}

std::optional<fs::path> SavedPageArtifact::file_at(const std::string& path) {
  const auto address = markup::address_of_route(path);
  if (address.kind != markup::Address::Kind::local) {
    return std::nullopt;
  }
  const auto found =
      look_up(m_watcher.page(), address, path, std::bind_front(&PageWatcher::names, &m_watcher));
  return found.kind == Lookup::Kind::file ? std::optional(found.file) : std::nullopt;
}

std::vector<fs::path> SavedPageArtifact::source_files(const std::vector<std::string>& paths) {
  std::vector<fs::path> files{m_session.location};
  for (const auto& path : paths) {
    files.emplace_back(m_session.root.native() + util::percent_decode(path));
  }
  return files;
}

void SavedPageArtifact::place_styles(std::vector<annotation::StyleRule>& rules) {
  std::erase_if(rules, [](const annotation::StyleRule& rule) {
    return rule.file.value_or("").starts_with(document::k_own_files_path);
  });
  for (auto& rule : rules) {
    if (rule.file && rule.file->starts_with("/@fs/")) {
      // A page that was saved from a dev server still names that server's files.
      rule.file.reset();
      rule.line.reset();
    } else if (rule.file) {
      const auto* index = rule.file->ends_with('/') ? "index.html" : "";
      rule.file = path_in_project(m_session, m_session.root.native() + *rule.file + index);
    }
  }
}

std::string SavedPageArtifact::keep_document(const fs::path& file, std::string_view html) {
  try {
    return m_documents.keep(file, html);
  } catch (const util::Failure& failure) {
    // On a full disk the page is still shown, and its targets have no source line.
    util::log::error(failure.what());
    return "unkept";
  }
}

ArchivedPath SavedPageArtifact::find_archived(const std::string& archive,
                                              const std::string& path) const {
  auto transaction = begin();
  ArchivedPath found{.revision = revision_of(transaction, archive)};
  const auto file = store::find_archived_file(transaction, m_session.id, archive, path);
  if (file && file->keeping == store::Keeping::missing) {
    found.source = ArchivedPath::Source::none;
  } else if (file && file->keeping == store::Keeping::copied) {
    found.source = ArchivedPath::Source::copy;
    found.copy = m_surroundings.storage->blobs.path_of(file->content);
    found.document = file->document;
  }
  return found;
}

} // namespace vi::artifact
