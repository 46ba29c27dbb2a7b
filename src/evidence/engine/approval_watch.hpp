#pragma once

// Watches approved work: records how it looked, and tells what later edits did to it unasked.

#include "evidence/engine/pass_tools.hpp"

namespace vi::evidence {

class ApprovalWatch {
public:
  /// Adds to the tracked targets those of the approvals that are not known to be undisturbed.
  ApprovalWatch(PassTools& tools, std::vector<Approval> approvals, TrackedTargets& targets);

  /// Records each approved target that has been resolved in the revision that was approved, or
  /// else in one of these archives. Says whether there was any.
  bool record(PassTools& tools, const std::set<std::string>& current_archives);

  /// `annotations` are the open and the recently closed ones.
  std::vector<Regression> regressions(PassTools& tools,
                                      const std::vector<annotation::Annotation>& annotations,
                                      const std::set<std::string>& current_archives);

private:
  struct Watched {
    Approval approval;
    annotation::Annotation annotation;
  };

  TrackedTargets& m_targets;
  std::vector<Watched> m_watched;
};

/// Has an Annotation's targets watched as they look in that revision. If they are watched already,
/// this accepts what has become of them.
void watch_approval(store::Transaction& transaction, const annotation::Annotation& annotation,
                    const std::string& revision, bool is_new);

} // namespace vi::evidence
