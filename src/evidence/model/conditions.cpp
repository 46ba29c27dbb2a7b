#include "evidence/model/conditions.hpp"

#include "util/url.hpp"

#include <algorithm>

namespace vi::evidence {
namespace {

constexpr double k_least_ratio = 0.25;
constexpr double k_most_ratio = 4;

} // namespace

void describe(json::Object& object, PageSetting& setting) {
  object.field("on", setting.on);
  object.field("kind", setting.kind);
  object.field("name", setting.name);
  object.field("value", setting.value);
}

void describe(json::Object& object, Conditions& conditions) {
  object.defaulted("pixelRatio", conditions.pixel_ratio);
  object.defaulted("media", conditions.media);
  object.defaulted("locale", conditions.locale);
  object.defaulted("timeZone", conditions.time_zone);
  object.field("page", conditions.page);
  if (object.reading()) {
    conditions.pixel_ratio = std::clamp(conditions.pixel_ratio, k_least_ratio, k_most_ratio);
  }
}

std::string page_of(std::string_view route) {
  const auto located = util::without_fragment(route);
  const auto fragment = route.substr(located.size());
  auto path = util::without_query(located);
  const auto query = located.substr(path.size());
  if (path.ends_with("/index.html") || path.ends_with("/index.htm")) {
    path = path.substr(0, path.rfind('/') + 1);
  }
  const bool is_routed = (fragment.starts_with("#/") || fragment.starts_with("#!/")) &&
                         fragment.size() > fragment.find('/') + 1;
  return std::string(path).append(query).append(is_routed ? fragment : "");
}

} // namespace vi::evidence
