#pragma once

// What goes into a pass over a review, and what comes out.

#include "evidence/model/approval.hpp"
#include "evidence/model/still_head.hpp"

#include <chrono>

namespace vi::evidence {

/// A still that a tab sends of a page as it is now.
struct Glimpse {
  Witness witness = Witness::stage;
  std::string route;
  std::string revision;
  /// The still's blob. There is none if the tab only declines its requests.
  std::optional<std::string> still;
  StillHead head;
  /// The ids of the requests that the glimpse answers.
  std::vector<std::string> answers;
};

struct GlimpseRequest {
  std::string id;
  Witness witness = Witness::stage;
  std::string route;
  std::int64_t width = 0;
  std::int64_t height = 0;

  bool operator==(const GlimpseRequest&) const = default;
};

/// The person's tabs that show a review.
struct ConnectedTabs {
  std::int64_t count = 0;
  /// Stands for the tab that connected last. Empty until one has connected since the service
  /// started.
  std::string last;
};

/// What a pass is asked for, beyond the review's open Annotations.
struct EvidenceRequest {
  std::set<std::string> closed_annotation_ids;
  std::vector<Glimpse> glimpses;
};

struct JudgedRequests {
  std::vector<annotation::JudgedRequest> requests;
  /// The picture of the page as it was pointed at, with the adjustments.
  std::optional<std::string> wanted_picture;

  bool operator==(const JudgedRequests&) const = default;
};

/// What the latest pass over a review has established.
struct EvidenceState {
  /// The `PageState::content` that this state is about.
  std::string content;
  std::set<std::string> current_archives;
  std::vector<Regression> regressions;
  /// By the id of each queued or sent Annotation that has adjustments or relations.
  std::map<std::string, JudgedRequests> judged;
  std::vector<GlimpseRequest> requests;
  /// The pages with approved work that has not been seen since the edit, as in a closed dialog.
  std::set<std::string> awaited_pages;
  /// Why the pass could not be finished.
  std::optional<std::string> problem;
  bool has_open_annotations = false;
  /// Approved work has yet to be recorded, which nobody waits for.
  bool has_more_work = false;
  /// Set while some answer is still to come: the time of the next pass, if nothing brings it
  /// sooner.
  std::optional<std::chrono::steady_clock::time_point> due_at;
};

} // namespace vi::evidence
