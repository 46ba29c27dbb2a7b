#pragma once

#include "store/database/sqlite.hpp"

namespace vi::store {

/// Returns nothing if the person has never edited the project's keywords.
std::optional<std::vector<std::string>> find_keywords(Transaction& transaction,
                                                      const fs::path& project);
void save_keywords(Transaction& transaction, const fs::path& project,
                   const std::vector<std::string>& keywords);

} // namespace vi::store
