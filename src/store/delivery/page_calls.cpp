#include "store/delivery/page_calls.hpp"

#include "store/database/names.hpp"
#include "util/system/clock.hpp"

namespace vi::store {
namespace {

constexpr std::int64_t k_latest_calls_kept = 200;

std::string select_where(const std::string& condition) {
  return "SELECT id, agent, name, arguments, state, text, at, elapsed_ms FROM page_calls WHERE " +
         condition + " ORDER BY sequence";
}

} // namespace

Row& operator>>(Row& row, PageCall& call) {
  return row >> call.id >> call.agent >> call.name >> call.arguments >> call.state >> call.text >>
         call.at >> call.elapsed_ms;
}

void add_page_call(Transaction& transaction, std::string_view session_id, const PageCall& call) {
  transaction->run("INSERT INTO page_calls VALUES (NULL, ?1, ?2, ?3, ?4, ?5, 'asked', '', ?6, 0)",
                   call.id, session_id, call.agent, call.name, call.arguments, call.at);
  transaction->run("DELETE FROM page_calls WHERE sequence IN (SELECT sequence FROM page_calls "
                   "  WHERE session_id = ?1 ORDER BY sequence DESC LIMIT -1 OFFSET ?2)",
                   session_id, k_latest_calls_kept);
}

std::optional<PageCall> find_page_call(Transaction& transaction, std::string_view id) {
  return transaction->first<PageCall>(select_where("id = ?1"), id);
}

void remove_page_call(Transaction& transaction, std::string_view id) {
  transaction->run("DELETE FROM page_calls WHERE id = ?1", id);
}

std::vector<PageCall> asked_page_calls(Transaction& transaction, std::string_view session_id) {
  return transaction->all<PageCall>(select_where("session_id = ?1 AND state = 'asked' AND at > ?2"),
                                    session_id, util::now() - k_time_to_take_ms);
}

std::vector<PageCall> traced_page_calls(Transaction& transaction, std::string_view session_id) {
  return transaction->all<PageCall>(select_where("session_id = ?1 AND name IS NOT NULL"),
                                    session_id);
}

bool take_page_call(Transaction& transaction, std::string_view session_id, std::string_view id) {
  return !transaction
              ->all<std::string>("UPDATE page_calls SET state = 'taken' WHERE id = ?1 AND "
                                 "session_id = ?2 AND state = 'asked' AND at > ?3 RETURNING id",
                                 id, session_id, util::now() - k_time_to_take_ms)
              .empty();
}

void end_page_call(Transaction& transaction, std::string_view session_id, PageCallState from,
                   const protocol::PageAnswer& answer) {
  transaction->run("UPDATE page_calls SET state = ?4, text = ?5, elapsed_ms = ?6 - at "
                   "WHERE id = ?1 AND session_id = ?2 AND state = ?3",
                   answer.id, session_id, json::name_of(from), json::name_of(answer.state),
                   answer.text, util::now());
}

} // namespace vi::store
