#pragma once

// Evidence as an agent is given it: never about files that have changed since.

#include "annotation/annotation.hpp"
#include "evidence/engine/evidence_state.hpp"
#include "evidence/model/evidence.hpp"
#include "store/database/sqlite.hpp"

namespace vi::evidence {

/// What holds for a session's files as they are now.
struct CurrentEvidence {
  EvidenceState state;
  /// Why the files cannot be read.
  std::optional<std::string> problem;
  /// Empty if there is a problem.
  std::string revision;
  /// Sentences on what the page is shown without.
  std::vector<std::string> omissions;
};

/// Where the operations get evidence from. Never call it inside a transaction.
class EvidenceSource {
public:
  virtual ~EvidenceSource() = default;

  /// Asks for a pass over the review, without waiting for it.
  virtual void request(const std::string& session_id, EvidenceRequest request) = 0;

  /// Waits, for `timeout` at most, for a pass that begins after this call and leaves no answer to
  /// come.
  virtual CurrentEvidence await(const std::string& session_id, std::chrono::milliseconds timeout,
                                EvidenceRequest request) = 0;
};

/// The evidence on each of an Annotation's targets. Each has a resolution, which says so if it has
/// not been looked for in the present files.
std::vector<Evidence> evidence_on(store::Transaction& transaction,
                                  const annotation::Annotation& annotation,
                                  const CurrentEvidence& current);

/// An Annotation's adjustments and relations, each unknown unless it was measured in the present
/// files.
std::vector<annotation::JudgedRequest> requests_of(const annotation::Annotation& annotation,
                                                   const CurrentEvidence& current);

/// True if any target changed, false if none did, and nothing if that is not known.
std::optional<bool> has_changed(const std::vector<Evidence>& evidence);

/// Tells an agent what has broken on these targets' pages, each thing once. Empty if nothing has.
std::string breakage_lines(const std::vector<Evidence>& evidence);

/// A target's evidence, as the tools' JSON has it.
struct Resolution {
  Evidence evidence;
};

void describe(json::Object& object, Resolution& resolution);

std::vector<Resolution> resolutions_of(std::vector<Evidence> evidence);

/// For another pass or an amendment: the same targets as they are now, with new ids, if the page
/// has been edited and all were located. Otherwise the subject as it was.
annotation::Subject renew_subject(store::Transaction& transaction,
                                  const annotation::Annotation& annotation,
                                  const CurrentEvidence& current);

} // namespace vi::evidence
