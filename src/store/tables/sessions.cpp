#include "store/tables/sessions.hpp"

#include "store/database/names.hpp"
#include "store/tables/use.hpp"
#include "util/text.hpp"

namespace vi::store {
namespace {

std::string select_sessions(std::string_view rest) {
  return std::string("SELECT id, artifact_id, kind, location, root, project, capability, "
                     "gateway_token, gateway_port, needs_storage_reset, revision, owner_id, "
                     "embedded_ui, subscriptions, had_tab, created_at, interrupted_at, "
                     "interruption_read_at, route, is_root_given, reloads FROM sessions ")
      .append(rest);
}

} // namespace

Row& operator>>(Row& row, Session& session) {
  return row >> session.id >> session.artifact_id >> session.kind >> session.location >>
         session.root >> session.project >> session.capability >> session.gateway_token >>
         session.gateway_port >> session.needs_storage_reset >> session.revision >>
         session.owner_id >> session.embedded_ui >> session.subscriptions >> session.had_tab >>
         session.created_at >> session.interrupted_at >> session.interruption_read_at >>
         session.route >> session.is_root_given >> session.reloads;
}

Row& operator>>(Row& row, Document& document) {
  return row >> document.name >> document.file >> document.blob;
}

void save_session(Transaction& transaction, const Session& session) {
  transaction->run(
      "INSERT INTO sessions (id, artifact_id, kind, location, root, project, capability, "
      "  gateway_token, gateway_port, needs_storage_reset, revision, owner_id, embedded_ui, "
      "  subscriptions, had_tab, created_at, interrupted_at, interruption_read_at, route, "
      "  is_root_given) "
      "VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, ?15, ?16, ?17, "
      "  ?18, ?19, ?20) "
      "ON CONFLICT (id) DO UPDATE SET root = ?5, project = ?6, capability = ?7, "
      "  gateway_token = ?8, gateway_port = ?9, needs_storage_reset = ?10, owner_id = ?12, "
      "  embedded_ui = ?13, subscriptions = ?14, had_tab = ?15, interrupted_at = ?17, "
      "  interruption_read_at = ?18, route = ?19, is_root_given = ?20",
      session.id, session.artifact_id, json::name_of(session.kind), session.location.native(),
      session.root.native(), session.project.native(), session.capability, session.gateway_token,
      session.gateway_port, session.needs_storage_reset, session.revision, session.owner_id,
      session.embedded_ui, session.subscriptions, session.had_tab, session.created_at,
      session.interrupted_at, session.interruption_read_at, session.route, session.is_root_given);
}

std::optional<Session> find_session(Transaction& transaction, std::string_view id) {
  return transaction->first<Session>(select_sessions("WHERE id = ?1"), id);
}

Session get_session(Transaction& transaction, std::string_view id) {
  auto session = find_session(transaction, id);
  if (!session) {
    throw util::not_found("There is no session " + util::quote(id) +
                          ". Opening the artifact again gives its session.");
  }
  return std::move(*session);
}

std::optional<Session> find_session_at(Transaction& transaction, const fs::path& location) {
  return transaction->first<Session>(select_sessions("WHERE location = ?1 ORDER BY rowid DESC"),
                                     location.native());
}

std::optional<Session> find_session_at(Transaction& transaction, const fs::path& location,
                                       const fs::path& project) {
  return transaction->first<Session>(select_sessions("WHERE location = ?1 AND project = ?2"),
                                     location.native(), project.native());
}

std::vector<Session> all_sessions(Transaction& transaction) {
  return transaction->all<Session>(select_sessions("ORDER BY rowid"));
}

bool is_gateway_port(Transaction& transaction, int port) {
  return transaction->number("SELECT count(*) FROM sessions WHERE gateway_port = ?1", port) > 0;
}

void count_reload(Transaction& transaction, std::string_view session_id) {
  transaction->run("UPDATE sessions SET reloads = reloads + 1 WHERE id = ?1", session_id);
}

void record_revision(Transaction& transaction, std::string_view session_id,
                     std::string_view revision) {
  transaction->run("UPDATE sessions SET revision = ?2 WHERE id = ?1 AND revision != ?2", session_id,
                   revision);
  transaction->run("INSERT OR IGNORE INTO revisions VALUES (?1, ?2, ?3)", session_id, revision,
                   util::now());
}

void add_document(Transaction& transaction, std::string_view session_id, const Document& document) {
  transaction->run("INSERT INTO documents VALUES (?1, ?2, ?3, ?4, ?5) "
                   "ON CONFLICT (session_id, name) DO UPDATE SET used_at = ?5 WHERE used_at < ?6",
                   session_id, document.name, document.file.native(), document.blob, util::now(),
                   renewal_time());
}

std::optional<Document> find_document(Transaction& transaction, std::string_view session_id,
                                      std::string_view name) {
  return transaction->first<Document>(
      "SELECT name, file, blob FROM documents WHERE session_id = ?1 AND name = ?2", session_id,
      name);
}

} // namespace vi::store
