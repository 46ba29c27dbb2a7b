#include "store/tables/models.hpp"

namespace vi::store {
namespace {

constexpr std::int64_t k_most_uses = 500;

} // namespace

bool has_agreement(Transaction& transaction, std::string_view origin, Cover needed) {
  return transaction->number("SELECT 1 FROM agreements WHERE origin = ?1 AND covers_models >= ?2",
                             origin, needed == Cover::everything) != 0;
}

void add_agreement(Transaction& transaction, std::string_view origin, Cover cover) {
  transaction->run("INSERT INTO agreements VALUES (?1, ?2) "
                   "ON CONFLICT DO UPDATE SET covers_models = max(covers_models, ?2)",
                   origin, cover == Cover::everything);
}

void remove_agreement(Transaction& transaction, std::string_view origin) {
  transaction->run("DELETE FROM agreements WHERE origin = ?1", origin);
}

void add_model_use(Transaction& transaction, std::string_view session_id,
                   const protocol::ModelUse& use) {
  transaction->run("INSERT INTO model_uses (session_id, body) VALUES (?1, ?2)", session_id,
                   json::encode(use));
  transaction->run("DELETE FROM model_uses WHERE sequence IN (SELECT sequence FROM model_uses "
                   "WHERE session_id = ?1 ORDER BY sequence DESC LIMIT -1 OFFSET ?2)",
                   session_id, k_most_uses);
}

std::vector<protocol::ModelUse> latest_model_uses(Transaction& transaction,
                                                  std::string_view session_id) {
  std::vector<protocol::ModelUse> uses;
  for (const auto& body : transaction->all<std::string>(
           "SELECT body FROM model_uses WHERE session_id = ?1 ORDER BY sequence", session_id)) {
    uses.push_back(json::decode<protocol::ModelUse>(body, "A stored use of a model"));
  }
  return uses;
}

} // namespace vi::store
