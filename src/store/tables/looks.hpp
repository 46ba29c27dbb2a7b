#pragma once

#include "store/database/sqlite.hpp"
#include "util/system/clock.hpp"

namespace vi::store {

struct KeptLook {
  std::string id;
  /// A saved page's canonical path, or an app's origin and project.
  std::string artifact;
  /// The route, and what was looked for there.
  std::string scope;
  util::Timestamp at = 0;
  /// A `check::Look`, as JSON.
  std::string body;
  /// What the check was asked to look at, as JSON, and the id that a Handoff gives that.
  std::string subject;
  std::string subject_id;
};

std::optional<KeptLook> last_look(Transaction& transaction, std::string_view artifact,
                                  std::string_view scope);

/// The `subject` of the looks that have this id, while any is kept.
std::optional<std::string> find_subject(Transaction& transaction, std::string_view subject_id);

/// Returns the ids of the old looks that were dropped to make room.
std::vector<std::string> add_look(Transaction& transaction, const KeptLook& look);

} // namespace vi::store
