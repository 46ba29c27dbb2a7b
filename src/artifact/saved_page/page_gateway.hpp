#pragma once

#include "artifact/saved_page/page_watcher.hpp"
#include "net/server.hpp"

#include <functional>
#include <string>
#include <string_view>

namespace vi::artifact {

/// What an archive has at one path.
struct ArchivedPath {
  enum class Source { disk, copy, none };

  /// The archive's revision.
  std::string revision;
  Source source = Source::disk;
  fs::path copy;
  /// For a copy of a page's file, the canonical path that the file had.
  fs::path document;
};

struct Options {
  /// The secret that the entry URL and the cookie carry. It opens the artifact's files and nothing
  /// else.
  std::string token;
  /// The shell is at `http://localhost:` and this port.
  int shell_port = 0;
  std::string_view layer_script;
  /// Called at each entry. True makes the browser forget what an earlier user of the port stored.
  std::function<bool()> take_storage_reset;
  /// Called before a page's file is served with stamps, with its canonical path and its bytes as
  /// they are on disk. Returns the name by which the layer's stamps will refer to it.
  std::function<std::string(const fs::path& file, std::string_view html)> register_document;
  /// Called for each file that is served, so that a decision takes effect at the next load.
  std::function<markup::OriginUses()> allowed_origins;
  /// Finds what an archive has at `path`, which is decoded, and names a file. Fails if there is no
  /// such archive.
  std::function<ArchivedPath(const std::string& archive, const std::string& path)> find_archived;
};

/// Serves a saved page on an origin of its own, for as long as it lives.
class Gateway {
public:
  /// `watcher` must outlive the gateway.
  Gateway(net::Listener listener, PageWatcher& watcher, Options options);

  /// `http://localhost:PORT`.
  std::string origin() const;

  /// The URL that sets the cookie, then redirects to the path in `&route=`, or else to the page.
  std::string entry_url() const;

  /// The secret that `archive_origin` needs. It opens the artifact's files, past and present.
  const std::string& archive_secret() const {
    return m_archive_secret;
  }

private:
  /// The revision of the archive that a request is for. Nothing for the live page.
  using Archived = std::optional<std::string>;

  void handle(net::Exchange& exchange) const;
  void serve_current(net::Exchange& exchange) const;
  void serve_archived(net::Exchange& exchange, const std::string& archive) const;
  void serve_path(net::Exchange& exchange, const Archived& archived) const;
  void serve_page(net::Exchange& exchange, const fs::path& file, const Archived& archived) const;
  void respond_with_document(net::Exchange& exchange, const fs::path& file, std::string_view bytes,
                             const PageState& state, bool is_archived) const;
  std::string layer_tag(const PageState& state, const markup::OriginUses& allowed,
                        std::string_view more) const;
  markup::OriginUses allowed_origins() const;
  net::Response response(unsigned status, std::string_view media_type,
                         const markup::OriginUses& allowed = {}) const;

  PageWatcher& m_watcher;
  Options m_options;
  int m_port;
  std::string m_archive_secret;
  /// Declared last, so that the server starts after the other members and stops before they go.
  net::Server m_server;
};

} // namespace vi::artifact
