#include "store/tables/speech.hpp"

#include "util/json.hpp"

namespace vi::store {

std::optional<std::vector<std::string>> find_keywords(Transaction& transaction,
                                                      const fs::path& project) {
  const auto text = transaction->first<std::string>(
      "SELECT keywords FROM speech_keywords WHERE project = ?1", project.native());
  if (!text) {
    return std::nullopt;
  }
  return json::decode<std::vector<std::string>>(*text, "The stored keywords");
}

void save_keywords(Transaction& transaction, const fs::path& project,
                   const std::vector<std::string>& keywords) {
  transaction->run("INSERT OR REPLACE INTO speech_keywords VALUES (?1, ?2)", project.native(),
                   json::encode(keywords));
}

} // namespace vi::store
