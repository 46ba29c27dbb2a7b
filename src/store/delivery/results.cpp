#include "store/delivery/results.hpp"

#include "store/database/names.hpp"
#include "util/text.hpp"

namespace vi::store {
namespace {

constexpr std::int64_t k_latest_kept = 20;

} // namespace

Row& operator>>(Row& row, Result& result) {
  return row >> result.agent_id >> result.kind >> result.text >> result.pictures >>
         result.whole_bytes >> result.at;
}

Row& operator>>(Row& row, TimedContact& contact) {
  return row >> contact.kind >> contact.agent >> contact.at;
}

void add_result(Transaction& transaction, std::string_view session_id, std::string_view envelope_id,
                const Result& result) {
  const bool is_repeat =
      transaction->number("SELECT agent_id = ?2 AND text = ?3 AND pictures = ?4 FROM results "
                          "WHERE envelope_id = ?1 ORDER BY sequence DESC LIMIT 1",
                          envelope_id, result.agent_id, result.text, result.pictures) > 0;
  if (is_repeat) {
    return;
  }
  transaction->run(
      "INSERT INTO results (envelope_id, agent_id, kind, text, pictures, whole_bytes, at) "
      "VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)",
      envelope_id, result.agent_id, json::name_of(result.kind), result.text, result.pictures,
      result.whole_bytes, result.at);
  for (const auto hash : util::split(util::trim(result.pictures), ' ')) {
    if (!hash.empty()) {
      transaction->run("INSERT OR IGNORE INTO pictures VALUES (?1, ?2)", session_id, hash);
    }
  }
  transaction->run("DELETE FROM results WHERE sequence IN (SELECT sequence FROM results "
                   "  WHERE envelope_id = ?1 ORDER BY sequence DESC LIMIT -1 OFFSET ?2) "
                   "AND sequence > (SELECT min(sequence) FROM results WHERE envelope_id = ?1)",
                   envelope_id, k_latest_kept);
}

std::vector<Result> results_for(Transaction& transaction, std::string_view envelope_id) {
  return transaction->all<Result>("SELECT agent_id, kind, text, pictures, whole_bytes, at "
                                  "FROM results WHERE envelope_id = ?1 ORDER BY sequence",
                                  envelope_id);
}

std::vector<TimedContact> contacts_for(Transaction& transaction, std::string_view session_id,
                                       std::string_view envelope_id) {
  return transaction->all<TimedContact>(
      "SELECT kind, coalesce(agent_label, host_name), at "
      "FROM contacts JOIN agents ON agents.id = agent_id "
      "WHERE session_id = ?1 AND (envelope_id = ?2 OR (envelope_id IS NULL AND at >= ("
      "  SELECT round(1000 * 86400 * (julianday(json_extract(body, '$.createdAt')) "
      "    - julianday('1970-01-01'))) FROM envelopes WHERE id = ?2))) "
      "ORDER BY sequence",
      session_id, envelope_id);
}

} // namespace vi::store
