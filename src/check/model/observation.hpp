#pragma once

#include "check/model/claims.hpp"
#include "check/model/request.hpp"

namespace vi::check {

struct Picture {
  /// What the picture shows, such as "mobile 390x844, y 0-844 of 2310".
  std::string label;
  std::string jpeg;
  std::int64_t width = 0;
  std::int64_t height = 0;
  /// The findings that are marked on the picture. A mark bears its finding's index plus one.
  std::vector<std::size_t> findings;
};

/// What the browser showed, before anything is decided.
struct Observation {
  Mode mode = Mode::page;
  /// Worst first.
  std::vector<Finding> findings;
  /// At most `max_images`, the most telling first.
  std::vector<Picture> pictures;
  /// A picture from inside the range of each of a sweep's findings, by the finding's index, whether
  /// or not it is among `pictures`. There are none if `max_images` is 0.
  std::map<std::size_t, Picture> swept_pictures;
  /// Single screens with no marks, for a model.
  std::vector<Picture> plain_pictures;
  std::vector<GradedClaim> claims;
  /// What could not be confirmed either way, as sentences.
  std::vector<std::string> doubts;
  /// The remote origins that a saved page asked for, and was drawn without.
  std::vector<std::string> blocked_origins;
  /// How many cards or slides the page has.
  std::int64_t count = 0;
  /// Empty for an app.
  std::string revision;
  /// Where the page ended up.
  std::string route;
  /// The greatest width that a sweep reached. None if there was no sweep, or no time for one.
  std::optional<std::int64_t> swept_to;
  /// There may be errors that are not among the findings as such, since the page could not be
  /// loaded whole or the time ran out.
  bool is_inconclusive = false;
};

} // namespace vi::check
