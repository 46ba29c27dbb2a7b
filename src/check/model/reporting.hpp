#pragma once

// Makes the Report from what a check has observed.

#include "check/model/report.hpp"

namespace vi::check {

/// An Annotation that the person has sent, and whose target is not known to have changed.
struct OpenAnnotation {
  std::string id;
  std::int64_t number = 0;
  std::string note;
  /// The Annotation's first target, in words.
  std::string target;
  bool is_known_unchanged = false;
};

/// All that bears on a Report besides what the browser showed.
struct Circumstances {
  /// The page's path, or the app's URL.
  std::string artifact;
  std::vector<OpenAnnotation> annotations;
  std::optional<Progress> progress;
  /// A sentence on each of the person's requests that is unmet, and on each that is unknown.
  std::vector<std::string> unmet_requests;
  std::vector<std::string> unknown_requests;
};

/// The Report has no pictures yet, since they have no paths.
Report report_on(const Observation& seen, const Request& request, Circumstances circumstances);

} // namespace vi::check
