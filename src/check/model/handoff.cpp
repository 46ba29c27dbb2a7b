#include "check/model/handoff.hpp"

#include "util/text.hpp"

#include <fmt/core.h>

#include "annotation/source_context.hpp"
#include "util/lists.hpp"
#include <algorithm>

namespace vi::check {
namespace {

std::string view_of(const Finding& finding) {
  const auto& view = finding.view;
  if (view.card) {
    return fmt::format(" on card {}", *view.card);
  }
  if (view.slide) {
    return fmt::format(" on slide {}", *view.slide);
  }
  auto names = finding.also_at;
  if (view.viewport) {
    names.insert(names.begin(), *view.viewport);
  }
  return names.empty() ? "" : " at " + util::join(names, " and ");
}

std::string widths_of(const Finding& finding) {
  if (!finding.widths || finding.widths->empty()) {
    return "";
  }
  const auto least = finding.widths->front();
  const auto greatest = finding.widths->back();
  if (least != greatest) {
    return fmt::format(", {}-{} px wide", least, greatest);
  }
  // A single width is left out if other viewports show the finding, since it is wrong for them.
  return finding.also_at.empty() ? fmt::format(", {} px wide", least) : "";
}

void add_findings(std::vector<std::string>& lines, const Report& report, Severity severity) {
  for (const auto& finding : report.findings) {
    if (finding.severity == severity) {
      lines.push_back(fmt::format(
          "{}[{}] {} Where: {}", severity == Severity::error ? "" : "Judge this warning: ",
          json::name_of(finding.check), finding.message, place_of(finding)));
    }
  }
}

void add_claims(std::vector<std::string>& lines, const Report& report, Importance importance,
                Standing status) {
  for (const auto& claim : report.claims) {
    if (claim.importance == importance && claim.status == status) {
      lines.push_back(fmt::format("{}[intent/{}] {}",
                                  status == Standing::violated ? "" : "Verify from the pictures: ",
                                  json::name_of(importance), util::one_line(claim.text)));
    }
  }
}

std::optional<bool> matches_intent(const std::vector<GradedClaim>& claims, bool has_brief) {
  if (claims.empty() && !has_brief) {
    return std::nullopt;
  }
  const auto is_measured = [](const GradedClaim& claim) {
    return claim.status != Standing::uncertain;
  };
  const auto is_met_or_optional = [](const GradedClaim& claim) {
    return claim.importance != Importance::must || claim.status == Standing::satisfied;
  };
  return !has_brief && std::ranges::any_of(claims, is_measured) &&
         std::ranges::all_of(claims, is_met_or_optional);
}

std::string tally_of(const Report& report) {
  std::vector<std::string> parts;
  const auto add = [&](std::ptrdiff_t count, std::string_view noun) {
    if (count > 0) {
      parts.push_back(util::count_of(static_cast<std::size_t>(count), noun));
    }
  };
  add(std::ranges::count(report.findings, Severity::error, &Finding::severity), "error");
  add(std::ranges::count(report.findings, Severity::warning, &Finding::severity), "warning");
  add(std::ranges::count(report.claims, Standing::violated, &GradedClaim::status),
      "unmet expectation");
  add(std::ssize(report.unmet_requests), "unmet request");
  add(std::ranges::count(report.claims, Standing::uncertain, &GradedClaim::status) +
          std::ssize(report.unconfirmed),
      "open question");
  return fmt::format("{} ({}).",
                     parts.empty() ? "Nothing is measurably wrong" : util::join(parts, ", "),
                     report.checked);
}

std::string advice_on(const Progress& progress) {
  if (progress.stuck && progress.edited == false) {
    return " Stuck: the defects are those of the last look, and the page was not edited in "
           "between. Unless you have a fix yet to make, stop and tell the person.";
  }
  if (progress.stuck) {
    return fmt::format(" Stuck: the defects are those of the last look{}. Stop and tell the person "
                       "what remains.",
                       progress.edited ? ", although the page was edited in between" : "");
  }
  return !should_stop(progress)
             ? ""
             : fmt::format(" {} rounds of fixes are spent and defects remain. Stop and tell the "
                           "person what they are.",
                           progress.rounds);
}

std::string summary_of(const Report& report, Reservations reservations) {
  auto summary = tally_of(report);
  if (report.not_tried) {
    summary += " " + *report.not_tried;
  }
  if (!report.conclusive) {
    summary += " The check is inconclusive: errors were not ruled out, so it passes no gate.";
  }
  if (reservations.lacks_origins && !report.findings.empty()) {
    summary += " Findings may come from what a blocked remote origin would have supplied.";
  }
  if (const auto& progress = report.since_last_look) {
    if (!progress->fixed.empty() || !progress->added.empty() || !progress->remaining.empty()) {
      summary +=
          fmt::format(" Since the last look: {} fixed, {} new, {} still there.",
                      progress->fixed.size(), progress->added.size(), progress->remaining.size());
    }
    summary += reaches(report, Severity::error) ? advice_on(*progress) : "";
  }
  return summary;
}

} // namespace

Handoff handoff_of(const Report& report, Reservations reservations) {
  constexpr std::array actions{NextAction::done, NextAction::review, NextAction::revise};
  Handoff handoff{.perceived = report.verdict,
                  .next_action = actions.at(static_cast<std::size_t>(report.verdict)),
                  .matches_intent = matches_intent(report.claims, reservations.has_brief),
                  .summary = summary_of(report, reservations),
                  .open_questions = report.unconfirmed};
  handoff.todo = report.unmet_requests;
  add_findings(handoff.todo, report, Severity::error);
  add_claims(handoff.todo, report, Importance::must, Standing::violated);
  add_claims(handoff.todo, report, Importance::should, Standing::violated);
  for (const auto importance : {Importance::must, Importance::should, Importance::nice}) {
    add_claims(handoff.open_questions, report, importance, Standing::uncertain);
  }
  add_findings(handoff.open_questions, report, Severity::warning);
  return handoff;
}

void add_opinions(Report& report, std::vector<Opinion> opinions, Judging judging) {
  constexpr std::size_t max_bytes = 400;
  auto& questions = report.handoff.open_questions;
  const auto measured = questions.size();
  for (const auto& opinion : opinions) {
    if (opinion.status == Standing::violated) {
      questions.push_back(
          fmt::format("[opinion] {} holds that {} is not met ({})", util::one_line(opinion.model),
                      util::quote(opinion.claim, max_bytes), attributed_evidence(opinion)));
    }
  }
  for (const auto& problem : judging.problems) {
    questions.push_back("[judge] " + util::one_line(problem));
  }
  if (questions.size() > measured) {
    report.handoff.summary += fmt::format(
        " The judge adds {}.", util::count_of(questions.size() - measured, "open question"));
  }
  report.handoff.model = judging.model;
  report.opinions = std::move(opinions);
  report.judge = std::move(judging);
}

std::string place_of(const Finding& finding) {
  auto place = fmt::format("`{}`", finding.selector);
  if (finding.other_selector) {
    place += fmt::format(" and `{}`", *finding.other_selector);
  }
  if (finding.repeats > 0) {
    place += fmt::format(" (and {} more alike)", finding.repeats);
  }
  place += view_of(finding) + widths_of(finding);
  if (const auto& source = finding.source) {
    const auto words_for = [](const auto& one) {
      const bool is_exact = one.confidence == annotation::Confidence::exact;
      return fmt::format("{}:{}{}", one.file, one.line, is_exact ? "" : " (inferred)");
    };
    const auto* use = annotation::particular_use(source->used_at);
    place += "; " + (use == nullptr ? words_for(*source) : words_for(*use));
    if (const auto uses = util::items_of(source->used_at); !uses.empty()) {
      const auto& nearest = uses.front();
      const auto sharing = fmt::format(
          "{}{}", util::quote(nearest.component),
          nearest.use_count > 1 ? fmt::format(", shared by about {} uses", *nearest.use_count)
                                : "");
      place += use == nullptr
                   ? fmt::format(" in {}; used at {}", sharing, words_for(nearest))
                   : fmt::format("; its own tag is at {} in {}", words_for(*source), sharing);
    }
  }
  return util::one_line(place);
}

} // namespace vi::check
