#pragma once

#include "evidence/engine/glimpses.hpp"
#include "evidence/engine/renderer.hpp"
#include "evidence/engine/tracked_target.hpp"
#include "store/database/store.hpp"

namespace vi::evidence {

/// What a review's passes remember of the files as they are now.
struct ReviewMemory {
  std::string content;
  Glimpses glimpses;
  /// The witnesses that each target has been judged by, by target id.
  std::map<std::string, std::set<std::string>> judged_by;
  /// The targets whose loads have given way to a later request, which each does only once.
  std::set<std::string> postponed;
  /// The archives and routes whose latest load for a baseline has failed.
  std::set<std::pair<std::string, std::string>> failed_loads;
  /// The approvals whose targets are known to be undisturbed, by Annotation, with their time.
  std::map<std::string, std::int64_t> undisturbed;
  /// Renderings that are wanted only for their records, by what they are of.
  std::map<std::string, PageRecord> records;
  /// The pictures of wanted looks, by their adjustments.
  std::map<std::string, std::optional<std::string>> wanted_pictures;
  RendererMemory renderer;
};

/// What the steps of one pass share.
struct PassTools {
  std::string session_id;
  store::Store& store;
  const store::Blobs& blobs;
  artifact::Artifact& artifact;
  Records& records;
  Renderer& renderer;
  ReviewMemory& memory;
  ConnectedTabs tabs;
};

} // namespace vi::evidence
