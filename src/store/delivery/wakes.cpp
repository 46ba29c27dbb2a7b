#include "store/delivery/wakes.hpp"

namespace vi::store {

void make_wake_due(Transaction& transaction, std::string_view session_id) {
  transaction->run("INSERT INTO wakes VALUES (?1, 1, NULL) ON CONFLICT DO UPDATE SET is_due = 1",
                   session_id);
}

std::vector<std::string> sessions_with_due_wakes(Transaction& transaction) {
  return transaction->all<std::string>("SELECT session_id FROM wakes WHERE is_due");
}

void record_wake(Transaction& transaction, std::string_view session_id) {
  transaction->run("UPDATE wakes SET is_due = 0, woken_at = ?2 WHERE session_id = ?1", session_id,
                   util::now());
}

std::optional<util::Timestamp> unanswered_wake(Transaction& transaction,
                                               std::string_view session_id) {
  return transaction->first<util::Timestamp>(
      "SELECT woken_at FROM wakes WHERE session_id = ?1 AND woken_at IS NOT NULL", session_id);
}

void clear_wake(Transaction& transaction, std::string_view session_id) {
  transaction->run("DELETE FROM wakes WHERE session_id = ?1", session_id);
}

} // namespace vi::store
