#pragma once

// The records that the tab makes of its page.

#include "store/tables/sessions.hpp"

#include "artifact/common/artifact.hpp"
#include "evidence/engine/current_evidence.hpp"
#include <set>

namespace vi::review {

struct PostedStill {
  /// None for a glimpse.
  std::optional<std::string> target_id;
  std::string revision;
  std::string route;
  std::string bytes;
  /// The last two fields are for a glimpse: who took it, and the ids of the requests it answers.
  evidence::Witness witness = evidence::Witness::stage;
  std::vector<std::string> answers;
};

/// Keeps a target's still with the files that it needs, or hands a glimpse to the scheduler.
void take_still(store::Storage& storage, artifact::Artifact& artifact,
                evidence::EvidenceSource& source, PostedStill still);

/// Gives the still in `posted`, after keeping the files that a site's tab puts before it: a list of
/// `SuppliedFile` on one line, and then their bytes.
std::string_view take_files(artifact::Artifact& artifact, const std::string& revision,
                            std::string_view posted);

struct StillScene {
  std::string archive;
  evidence::Conditions conditions;
};

/// Keeps the files that a still needs, but not the still.
StillScene prepare_to_draw(artifact::Artifact& artifact, const std::string& revision,
                           const std::string& route, std::string_view still);

/// The still that was taken when a target was pointed at.
std::string still_in_session(store::Storage& storage, const std::string& session_id,
                             const std::string& target_id);

/// A picture in this session's evidence.
std::string picture_in_session(store::Storage& storage, const std::string& session_id,
                               const std::string& hash);

} // namespace vi::review
