#include "check/model/reporting.hpp"

#include "check/model/handoff.hpp"
#include "util/text.hpp"
#include <algorithm>
#include <fmt/core.h>
#include <set>

namespace vi::check {
namespace {

constexpr std::size_t k_max_note_bytes = 240;

std::string what_was_checked(const Observation& seen, const Request& request) {
  const auto count = static_cast<std::size_t>(seen.count);
  if (seen.mode == Mode::picture) {
    return "a picture";
  }
  if (seen.mode == Mode::cards) {
    return util::count_of(count, "card");
  }
  if (seen.mode == Mode::deck) {
    const std::set<std::int64_t> chosen(request.slides.begin(), request.slides.end());
    return (chosen.empty() ? "" : fmt::format("{} of ", chosen.size())) +
           util::count_of(count, "slide");
  }
  std::vector<std::string> views;
  for (const auto& viewport : viewports_of(request)) {
    const auto size = fmt::format("{}x{}", viewport.width, viewport.height);
    views.push_back(viewport.name == size ? size : viewport.name + " " + size);
  }
  if (seen.swept_to) {
    views.emplace_back("and a sweep of the widths");
  }
  return util::join(views, ", ");
}

std::optional<std::string> widths_not_tried(const Observation& seen, const Request& request) {
  if (seen.mode != Mode::page) {
    return std::nullopt;
  }
  std::set<std::int64_t> widths;
  for (const auto& viewport : viewports_of(request)) {
    if (!seen.swept_to || viewport.width < k_narrowest_swept || viewport.width > *seen.swept_to) {
      widths.insert(viewport.width);
    }
  }
  std::vector<std::string> numbers;
  numbers.reserve(widths.size());
  for (const auto width : widths) {
    numbers.push_back(std::to_string(width));
  }
  const auto tried = util::join(numbers, " and ");
  if (!seen.swept_to) {
    return fmt::format("Widths other than {} px were not tried.", tried);
  }
  return fmt::format("Widths below {} px and above {} px were not tried{}.", k_narrowest_swept,
                     *seen.swept_to, tried.empty() ? "" : fmt::format(", except {} px", tried));
}

std::string question_on(const OpenAnnotation& annotation) {
  return fmt::format("The person's Annotation {} ({}) is open, and its target, {}, {}. It says: {}",
                     annotation.number, annotation.id, annotation.target,
                     annotation.is_known_unchanged ? "has not changed"
                                                   : "is not known to have changed",
                     util::quote(annotation.note, k_max_note_bytes));
}

std::vector<std::string> unconfirmed_in(const Observation& seen, const Request& request,
                                        const std::vector<OpenAnnotation>& annotations) {
  std::vector<std::string> questions;
  questions.reserve(annotations.size());
  for (const auto& annotation : annotations) {
    questions.push_back(question_on(annotation));
  }
  for (const auto& origin : seen.blocked_origins) {
    questions.push_back(fmt::format(
        "The page was drawn without what it loads from {}, which is blocked, so a finding may come "
        "from what is missing. It can be allowed in the review's disclosure of remote "
        "origins, or with --allow-origin; a local copy needs no permission.",
        util::one_line(origin)));
  }
  if (request.brief) {
    questions.push_back("Judge from the pictures whether it meets the brief: " +
                        util::one_line(*request.brief));
  }
  questions.insert(questions.end(), seen.doubts.begin(), seen.doubts.end());
  return questions;
}

Verdict verdict_on(const Report& report) {
  if (reaches(report, Severity::error) || !report.unmet_requests.empty()) {
    return Verdict::fail;
  }
  const auto needs_judging = [](const GradedClaim& claim) {
    return claim.status == Standing::uncertain && claim.importance != Importance::nice;
  };
  const bool is_open = reaches(report, Severity::warning) || !report.unconfirmed.empty() ||
                       std::ranges::any_of(report.claims, needs_judging);
  return is_open ? Verdict::warn : Verdict::pass;
}

} // namespace

Report report_on(const Observation& seen, const Request& request, Circumstances circumstances) {
  Report report{.mode = seen.mode,
                .checked =
                    what_was_checked(seen, request) +
                    (request.color_scheme == ColorScheme::dark ? ", in the dark scheme" : ""),
                .not_tried = widths_not_tried(seen, request),
                .conclusive = !seen.is_inconclusive,
                .claims = seen.claims,
                .unmet_requests = std::move(circumstances.unmet_requests),
                .unconfirmed = unconfirmed_in(seen, request, circumstances.annotations),
                .since_last_look = std::move(circumstances.progress)};
  std::ranges::move(circumstances.unknown_requests, std::back_inserter(report.unconfirmed));
  for (const auto& finding : seen.findings) {
    report.findings.push_back({finding, std::nullopt});
  }
  report.verdict = verdict_on(report);
  report.handoff = handoff_of(report, {.has_brief = request.brief.has_value(),
                                       .lacks_origins = !seen.blocked_origins.empty()});
  report.handoff.artifact = std::move(circumstances.artifact);
  return report;
}

} // namespace vi::check
