#pragma once

#include "protocol/envelope.hpp"
#include "store/database/sqlite.hpp"
#include "util/system/clock.hpp"

namespace vi::store {

enum class SessionKind { saved_page, app, site };

constexpr auto names_of(SessionKind /*unused*/) {
  return std::array{"saved-html", "react-vite-app", "site"};
}

struct Session {
  std::string id;
  std::string artifact_id;
  SessionKind kind = SessionKind::saved_page;
  /// A saved page's canonical path, or an app's origin. A site's origin follows `site:`, since an
  /// app at that origin has a review of its own.
  fs::path location;
  /// Where an app was last opened. Empty for a saved page.
  std::string route;
  /// Empty for an app with no source to read.
  fs::path root;
  /// The root was asked for, and is not only the default.
  bool is_root_given = false;
  fs::path project;
  /// Both secrets are empty once the person has ended the session, until it is opened again.
  std::string capability;
  std::string gateway_token;
  /// 0 until the session has had a gateway.
  std::int64_t gateway_port = 0;
  /// Whether a browser may still hold what an earlier user of that port stored.
  bool needs_storage_reset = true;
  /// The last revision that was seen.
  std::string revision;
  std::optional<std::string> owner_id;
  /// What the opener's host said that it can do.
  bool embedded_ui = false;
  bool subscriptions = false;
  /// Whether a tab was connected when the service last looked.
  bool had_tab = false;
  util::Timestamp created_at = 0;
  /// When the standing stop request was made, and when a Check-In first returned it. If only the
  /// second is set, the request was withdrawn after that, and the agent has yet to be told.
  std::optional<util::Timestamp> interrupted_at;
  std::optional<util::Timestamp> interruption_read_at;
  /// How often the person has reloaded a site. Only `count_reload` writes it.
  std::int64_t reloads = 0;

  bool has_ended() const {
    return capability.empty();
  }
  bool has_unread_interruption() const {
    return interrupted_at && !interruption_read_at;
  }
  bool has_untold_withdrawal() const {
    return !interrupted_at && interruption_read_at;
  }
};

/// An HTML file as it was served.
struct Document {
  std::string name;
  fs::path file;
  std::string blob;
};

void save_session(Transaction& transaction, const Session& session);
std::optional<Session> find_session(Transaction& transaction, std::string_view id);
/// Fails if there is no such session.
Session get_session(Transaction& transaction, std::string_view id);
/// The newest session at that location, if there are several.
std::optional<Session> find_session_at(Transaction& transaction, const fs::path& location);
std::optional<Session> find_session_at(Transaction& transaction, const fs::path& location,
                                       const fs::path& project);
/// Oldest first.
std::vector<Session> all_sessions(Transaction& transaction);
bool is_gateway_port(Transaction& transaction, int port);

/// Adds one to the session's `reloads`.
void count_reload(Transaction& transaction, std::string_view session_id);

/// Makes `revision` the session's own, and adds it to those that the session has seen.
void record_revision(Transaction& transaction, std::string_view session_id,
                     std::string_view revision);

void add_document(Transaction& transaction, std::string_view session_id, const Document& document);
std::optional<Document> find_document(Transaction& transaction, std::string_view session_id,
                                      std::string_view name);

} // namespace vi::store
