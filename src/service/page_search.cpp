#include "service/page_search.hpp"

#include "util/url.hpp"

namespace vi::service {
namespace {

constexpr const char* k_awaits_state =
    "It was pointed at in a state that the page does not load in, such as an open dialog. It is "
    "looked for when that state is on the stage again.";

class PageSearch : public Search {
public:
  using Search::Search;

private:
  Finding look(const Case& examined, Evidence& evidence, const Place& place) override {
    if (const auto state = evidence.baseline.in_tab) {
      const auto always = [](const auto&... /*unused*/) {
        return true;
      };
      return in_glimpses(examined, evidence, *state, always)
          .value_or(awaiting_state(k_awaits_state));
    }
    return conclude(evidence, place, page(), locate(examined, evidence, place, page()));
  }
};

/// From now on an edit to any of them, as to a linked page, sets off an examination.
void watch(Studio& studio, const std::string& route, const std::set<std::string>& paths) {
  const auto watcher = studio.context().pages.serve(studio.session().id).files;
  watcher->note_request(std::string(util::without_query(route)));
  for (const auto& path : paths) {
    watcher->note_request(path);
  }
}

} // namespace

std::unique_ptr<Search> search_of_page(Studio& studio, const std::vector<Case*>& cases,
                                       const std::vector<Glimpse>& glimpses) {
  const auto& setting = cases.front()->setting;
  const auto paths = paths_loaded_by(cases);
  watch(studio, setting.route, paths);
  auto archive = freeze(studio.context(), studio.session(), setting.route, paths);
  return std::make_unique<PageSearch>(studio, setting, std::move(archive), glimpses);
}

} // namespace vi::service
