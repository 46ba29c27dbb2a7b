#pragma once

// The pictures that go with a tool's result.

#include "annotation/briefing.hpp"

namespace vi::service {

/// A picture of, or for, an Annotation that a result gives.
struct ListedPicture {
  std::string annotation_id;
  std::int64_t number = 0;
  annotation::Picture picture;
  /// Whether it follows as an image block.
  bool attached = false;
};

void describe(json::Object& object, ListedPicture& listed);

/// Those of the Annotations that `briefing` shows, or without one of them all. The first
/// `max_images` are attached, but none of an envelope that is a repeat.
std::vector<ListedPicture> list_pictures(const std::vector<annotation::BriefedEnvelope>& envelopes,
                                         const annotation::Briefing* briefing,
                                         std::int64_t max_images);

std::vector<std::string> attached_paths(const std::vector<ListedPicture>& pictures);

/// Says which image block is which. Empty if there are none.
std::string legend_of(const std::vector<ListedPicture>& pictures);

} // namespace vi::service
