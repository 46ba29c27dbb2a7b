#pragma once

// What is reviewed, whatever kind it is. Nothing outside artifact/ asks for the kind.

#include "annotation/style_rule.hpp"
#include "artifact/common/documents.hpp"
#include "artifact/watching/watcher.hpp"
#include "browser/process/tab.hpp"
#include "control/control.hpp"
#include "evidence/model/reason.hpp"
#include "net/server.hpp"
#include "protocol/tab.hpp"
#include "store/tables/archives.hpp"
#include "store/tables/sessions.hpp"
#include <atomic>

namespace vi::artifact {

struct Archive {
  /// An id that is equal for the same files, and different for any others.
  std::string id;
  /// The artifact's revision at that moment.
  std::string revision;
};

/// What an artifact needs of the process that shows it.
struct Surroundings {
  /// Null for a check or a comparison, which keeps nothing and makes no archive.
  store::Storage* storage = nullptr;
  /// The shell's port, or 0 if there is no shell.
  int shell_port = 0;
  std::string_view layer_script;
  fs::path data_folder;
  std::function<bool(int port)> is_own_port;
  /// The remote origins that the project's pages may load from just now.
  std::function<markup::OriginUses()> allowed_origins;
  std::function<void(const PageState&)> on_change;
};

/// What can be said of an artifact from its session alone.
struct Names {
  /// The name of this machine that the shell and the gateway go by.
  std::string host = "localhost";
  /// Where the stage starts.
  std::string home_route;
  std::string source_uri;
  /// What a briefing calls the artifact.
  std::string title;
  /// The route that a briefing need not name. Empty if it names every route.
  std::string implied_route;
  /// An agent that works in a folder around this path is near the artifact.
  fs::path place;
  /// A key that tells the artifact from every other.
  std::string key;
  /// Whether it is reviewed in the person's own tab, through the extension, and has no stage.
  bool is_in_extension = false;
};

/// The addresses of an artifact's gateway.
struct Served {
  int port = 0;
  std::string origin;
  std::string entry_url;
  std::string archive_secret;
  /// An empty document on the gateway's origin, if it serves one.
  std::optional<std::string> blank_url;
};

/// How a headless browser gets to an artifact as it is now.
struct Visit {
  browser::TabSettings tab;
  std::string route;
};

/// A stamp that the source bears out.
struct CheckedStamp {
  annotation::SourceProvenance provenance;
  std::optional<annotation::SourceContext> context;
  bool is_exact = false;
};

/// A stamp, and the target that it is on.
struct StampedTarget {
  const annotation::Stamp& stamp;
  std::string target_id;
  /// The target's first words.
  std::string words;
  /// The target is only those words, and not the whole of the element that has the stamp.
  bool is_selection = false;
};

/// Checks the stamps of targets, reading each file once. The page can forge a stamp.
using StampCheck = std::function<std::optional<CheckedStamp>(const StampedTarget&)>;

/// A file that a site's tab has loaded, with its content.
struct SuppliedFile {
  protocol::SuppliedFile head;
  std::string_view bytes;
};

enum class Audience { person, agent };

/// An artifact under review. Safe to use from any thread, but never inside a transaction. A kind of
/// artifact also has the static functions that artifact/factory/kinds.cpp lists.
class Artifact {
public:
  Artifact(Surroundings surroundings, store::Session session);
  Artifact(const Artifact&) = delete;
  Artifact& operator=(const Artifact&) = delete;
  virtual ~Artifact() = default;

  /// The session as it was when this object was made.
  const store::Session& session() const {
    return m_session;
  }

  virtual Watcher& watcher() = 0;

  /// Whether a program makes the pages. Then only the current revision can be loaded, an edit takes
  /// a moment to show, and a page may need a sign-in.
  virtual bool is_live() const = 0;

  /// The format of the file that is reviewed. An app's pages are HTML.
  virtual document::Format format() const {
    return document::Format::html;
  }

  /// When the latest edit was noticed.
  std::chrono::steady_clock::time_point edited_at() const {
    return m_edited_at;
  }

  /// The revision now, or the last one that was seen if the artifact cannot be read.
  std::string current_revision();

  // Serving

  virtual void serve(net::Listener listener) = 0;
  virtual void stop_serving() = 0;

  const Served& served() const {
    return m_served;
  }

  /// Prepares a headless visit, for a check or a comparison. An empty route is the artifact's own,
  /// and a gateway that must be started takes `port`, or any for 0. Fails if the artifact cannot be
  /// read.
  virtual Visit visit(const std::string& route, int port) = 0;

  /// Sentences for whoever has just opened the review.
  virtual std::vector<std::string> remarks(const control::OpenRequest& request, bool is_new) = 0;

  /// Sentences on what the page is shown without, such as a blocked origin, and why.
  virtual std::vector<std::string> omissions(Audience /*audience*/) {
    return {};
  }

  /// Notes the origins that a tab says were blocked. A script may ask for one that no file names.
  virtual void note_blocked(const std::string& /*revision*/,
                            const markup::OriginUses& /*blocked*/) {}

  /// Notes that the person has reloaded their own tab.
  virtual void note_reload() {}

  /// Adds what is particular to this kind of artifact to the shell's view.
  virtual void complete_view(protocol::SessionView& view, const PageState& state) = 0;

  // Archives

  /// Keeps the page at `route` as it is now, with the files at `paths`, which are percent-encoded.
  virtual Archive archive_now(const std::string& route, const std::set<std::string>& paths) = 0;

  /// The id of an archive of that revision, if one can still be had.
  virtual std::optional<std::string> archive_at(const std::string& revision,
                                                const std::string& route,
                                                const std::set<std::string>& paths) = 0;

  /// Adds to a revision's archive the files that came with a still.
  virtual void keep_supplied(const std::string& /*revision*/,
                             const std::vector<SuppliedFile>& /*files*/) {}

  /// The decoded paths of the files that differ between two archives.
  std::set<std::string> changed_files(const std::string& before, const std::string& after) const;

  /// Whether an archive serves the file at `path` as it is now, for lack of a copy.
  virtual bool lacks_copy(const std::string& archive, const std::string& path) = 0;

  /// The origin that serves an archive. Its host name is its credential.
  std::string origin_of_archive(const std::string& archive) const;

  /// The origins of a tab that loads the page in an archive, and of one that draws a still of it.
  virtual browser::TabSettings tab_for_load(const std::string& archive) = 0;
  virtual browser::TabSettings tab_for_still(const std::string& archive) = 0;

  /// A value that differs whenever the remote origins that a page may load from do.
  virtual std::string origins_mark() {
    return "";
  }

  // Sources

  /// Makes a checker of stamps. `revision` is the one that was on the stage when the targets were
  /// pointed at.
  virtual StampCheck stamp_check(const std::string& revision) = 0;

  /// Sets each target's Source Provenance from its stamp.
  void establish_provenance(annotation::Subject& subject);

  /// Keeps the source files that a target's stamps name, as soon as the target is pointed at.
  virtual void keep_sources(const std::string& /*target_id*/, const std::string& /*revision*/,
                            const std::vector<std::string>& /*files*/) {}

  /// The file that is served unchanged at a path, if there is one.
  virtual std::optional<fs::path> file_at(const std::string& /*path*/) {
    return std::nullopt;
  }

  /// The source files that an edit to a page may be in. `paths` are what the page has loaded.
  virtual std::vector<fs::path> source_files(const std::vector<std::string>& paths) = 0;

  /// Gives each rule its file in the project, or else no place.
  virtual void place_styles(std::vector<annotation::StyleRule>& rules) = 0;

  /// Why an edit to a target's source would not be noticed, if it would not.
  virtual std::optional<evidence::Reason>
  why_unfollowed(const annotation::PointedTarget& /*pointed*/) {
    return std::nullopt;
  }

  /// Why no witness has shown a target's page, given the reason that holds where pages are loaded.
  virtual evidence::Reason why_unwitnessed(evidence::Reason usual) const {
    return usual;
  }

protected:
  /// Records the time of an edit, and calls `on_change`. The watcher calls this.
  void note_change();

  /// Whether a browser must forget what an earlier user of the gateway's port stored. True only
  /// once.
  bool take_storage_reset() const;

  store::Transaction begin() const {
    return m_surroundings.storage->store.begin();
  }

  Archive keep_archive(const store::Manifest& manifest) const;

  /// An archive's revision. Fails if the session has no such archive.
  std::string revision_of(store::Transaction& transaction, const std::string& archive) const;

  const Surroundings m_surroundings;
  const store::Session m_session;
  Documents m_documents;
  Served m_served;

private:
  std::atomic<std::chrono::steady_clock::time_point> m_edited_at{};
};

/// `path` relative to the project, as source paths are given.
std::string path_in_project(const store::Session& session, const fs::path& path);

} // namespace vi::artifact
