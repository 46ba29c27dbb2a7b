#include "evidence/model/still_head.hpp"

#include "util/crypto.hpp"

namespace vi::evidence {

/// For decoding only.
void describe(json::Object& object, StillHead& head) {
  std::string page;
  // A still of store format 1 records no other condition.
  bool is_dark = false;
  object.defaulted("page", page);
  object.defaulted("dark", is_dark);
  object.defaulted("isTooLarge", head.is_too_large);
  object.defaulted("resources", head.resources);
  object.defaulted("sources", head.sources);
  object.defaulted("conditions", head.conditions);
  object.defaulted("rootActs", head.root_acts);
  object.defaulted("width", head.width);
  object.defaulted("takenAt", head.taken_at);
  object.defaulted("alteredAt", head.altered_at);
  object.defaulted("updatedAt", head.updated_at);
  object.defaulted("isInBackground", head.is_in_background);
  object.defaulted("isStale", head.is_stale);
  object.defaulted("dismissed", head.dismissed);
  object.defaulted("kept", head.kept);
  object.defaulted("breakages", head.breakages);
  object.defaulted("blocked", head.blocked);
  head.page_digest = page.empty() ? "" : util::sha256_hex(page);
  auto drawn = head.page_digest;
  for (const auto* name : {"blobs", "pixels", "serverData"}) {
    std::optional<json::Raw> part;
    object.field(name, part);
    drawn += "\n" + (part ? part->text : "");
  }
  head.drawing_digest = util::sha256_hex(drawn);
  if (is_dark) {
    head.conditions.media["prefers-color-scheme"] = "dark";
  }
}

StillHead head_of(std::string_view still) {
  return json::decode<StillHead>(still, "The still");
}

} // namespace vi::evidence
