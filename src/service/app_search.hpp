#pragma once

#include "service/search.hpp"

namespace vi::service {

/// A dev server takes a moment to compile an edit or to restart, and shows the old page meanwhile.
/// This is the end of that moment, if it has not passed.
std::optional<std::chrono::steady_clock::time_point> app_settles_at(Studio& studio,
                                                                    const Examined& before);

struct AppMoment {
  std::string revision;
  bool is_settling = false;
};

/// Looks for these cases, which share a setting, in the app as it loads and in the tab's glimpses.
std::unique_ptr<Search> search_of_app(Studio& studio, const std::vector<Case*>& cases,
                                      const std::vector<Glimpse>& glimpses,
                                      const AppMoment& moment);

} // namespace vi::service
