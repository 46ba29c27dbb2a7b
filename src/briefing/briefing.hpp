#pragma once

// Direction as text for a model. The person's note stands verbatim after "Note:". Whatever came
// from the page stands in quotes on one line, so it cannot pose as a note or as our own words.

#include "annotation/annotation.hpp"
#include "briefing/target_brief.hpp"
#include "evidence/engine/evidence_state.hpp"
#include <functional>
#include <set>

namespace vi::briefing {

/// Hosts cut tool results from 20 KB on. This leaves room for the sentences around the envelopes.
constexpr std::size_t k_briefing_budget_bytes = 15500;

struct BriefedEnvelope {
  std::string session_id;
  std::string envelope_id;
  /// The folder that source paths are relative to.
  std::string project;
  /// The artifact's file in the project, and its route. An app has its origin, and no one route.
  std::string file;
  std::string route;
  /// The artifact's revision now.
  std::string revision;
  /// Whether this agent has been given the envelope before.
  bool repeat = false;
  std::vector<annotation::Annotation> annotations;
  /// By target id.
  std::map<std::string, TargetBrief> evidence;
  /// The notes of the Annotations that these are another pass at.
  std::map<std::string, std::string> rejected_notes;
  /// By the id of each Annotation that has any.
  std::map<std::string, evidence::JudgedRequests> requests;
  /// By Annotation id. Only a status has them.
  std::map<std::string, std::vector<store::Message>> threads;
  /// The documents, among those that stamps name, whose files have changed.
  std::set<std::string> edited_documents;
  /// Where the picture with a given hash lies.
  std::function<std::string(const std::string&)> picture_path;
  /// The path of each reference image's original, by its hash.
  std::map<std::string, std::string> originals;
};

/// Whether the artifact, or a linked page that it is on, has changed since the pointing.
bool predates_an_edit(const annotation::Annotation& annotation, const BriefedEnvelope& envelope);

std::vector<Picture> pictures_of(const annotation::Annotation& annotation,
                                 const BriefedEnvelope& envelope);

struct Briefing {
  std::string text;
  /// The Annotations that fitted. There is always at least one.
  std::set<std::string> shown;
  std::vector<std::string> left_out;
};

/// `lean` is for an agent that wants no pictures: it has no paths, and fewer styles.
enum class Detail { lean, full };

inline Detail detail_for(std::int64_t max_images) {
  return max_images == 0 ? Detail::lean : Detail::full;
}

/// For a Check-In: the Annotations that are not acknowledged yet. When they do not all fit, those
/// that no agent has read come first.
Briefing brief_pending(const std::vector<BriefedEnvelope>& envelopes, Detail detail);

/// For a status: the Annotations in order, each with its state, for as long as they fit.
Briefing brief_status(const BriefedEnvelope& envelope, Detail detail);

/// For an agent with no MCP, which cannot ask for more: the Annotations, whole.
std::string brief_queue(const BriefedEnvelope& queue);

} // namespace vi::briefing
