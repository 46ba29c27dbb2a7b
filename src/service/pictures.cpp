#include "service/pictures.hpp"

#include "util/text.hpp"

#include <fmt/core.h>

namespace vi::service {

void describe(json::Object& object, ListedPicture& listed) {
  object.field("annotationId", listed.annotation_id);
  object.field("caption", listed.picture.caption);
  object.field("path", listed.picture.path);
  object.field("attached", listed.attached);
}

std::vector<ListedPicture> list_pictures(const std::vector<annotation::BriefedEnvelope>& envelopes,
                                         const annotation::Briefing* briefing,
                                         std::int64_t max_images) {
  std::vector<ListedPicture> pictures;
  for (const auto& envelope : envelopes) {
    for (const auto& annotation : envelope.annotations) {
      if (briefing != nullptr && !briefing->shown.contains(annotation.id)) {
        continue;
      }
      for (auto& picture : pictures_of(annotation, envelope)) {
        const bool attached = !envelope.repeat && max_images > 0;
        max_images -= attached ? 1 : 0;
        pictures.push_back({annotation.id, annotation.number, std::move(picture), attached});
      }
    }
  }
  return pictures;
}

std::vector<std::string> attached_paths(const std::vector<ListedPicture>& pictures) {
  std::vector<std::string> paths;
  for (const auto& listed : pictures) {
    if (listed.attached) {
      paths.push_back(listed.picture.path);
    }
  }
  return paths;
}

std::string legend_of(const std::vector<ListedPicture>& pictures) {
  std::vector<std::string> names;
  for (const auto& listed : pictures) {
    if (listed.attached) {
      names.push_back(fmt::format("#{} {}", listed.number, listed.picture.caption));
    }
  }
  if (names.empty()) {
    return "";
  }
  return fmt::format("\nImages follow, in order: {}.{}\n", util::join(names, "; "),
                     names.size() < pictures.size() ? " Read the others by their paths." : "");
}

} // namespace vi::service
