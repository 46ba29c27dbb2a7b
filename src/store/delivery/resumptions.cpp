#include "store/delivery/resumptions.hpp"

namespace vi::store {

void add_resumption(Transaction& transaction, std::string_view session_id,
                    std::string_view annotation_id) {
  transaction->run("INSERT OR IGNORE INTO resumptions VALUES (?1, ?2)", session_id, annotation_id);
}

std::vector<std::string> resumptions_in(Transaction& transaction, std::string_view session_id) {
  return transaction->all<std::string>(
      "SELECT id FROM resumptions JOIN annotations ON id = annotation_id "
      "WHERE resumptions.session_id = ?1 AND verdict IS NULL ORDER BY number",
      session_id);
}

void clear_resumptions(Transaction& transaction, std::string_view session_id) {
  transaction->run("DELETE FROM resumptions WHERE session_id = ?1", session_id);
}

} // namespace vi::store
