#include "store/tables/looks.hpp"

namespace vi::store {
namespace {

constexpr std::int64_t k_most_of_an_artifact = 20;
constexpr std::int64_t k_most_in_all = 500;

} // namespace

Row& operator>>(Row& row, KeptLook& look) {
  return row >> look.id >> look.artifact >> look.scope >> look.at >> look.body;
}

std::optional<KeptLook> last_look(Transaction& transaction, std::string_view artifact,
                                  std::string_view scope) {
  return transaction->first<KeptLook>(
      "SELECT id, artifact, scope, at, body FROM looks WHERE artifact = ?1 AND scope = ?2 "
      "ORDER BY sequence DESC LIMIT 1",
      artifact, scope);
}

std::optional<std::string> find_subject(Transaction& transaction, std::string_view subject_id) {
  return transaction->first<std::string>(
      "SELECT subject FROM looks WHERE subject_id = ?1 AND subject != ''", subject_id);
}

std::vector<std::string> add_look(Transaction& transaction, const KeptLook& look) {
  transaction->run("INSERT INTO looks (id, artifact, scope, at, body, subject, subject_id) "
                   "VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)",
                   look.id, look.artifact, look.scope, look.at, look.body, look.subject,
                   look.subject_id);
  return transaction->all<std::string>(
      "DELETE FROM looks WHERE sequence <= last_insert_rowid() - ?3 OR sequence IN "
      "(SELECT sequence FROM looks WHERE artifact = ?1 ORDER BY sequence DESC LIMIT -1 OFFSET ?2) "
      "RETURNING id",
      look.artifact, k_most_of_an_artifact, k_most_in_all);
}

} // namespace vi::store
