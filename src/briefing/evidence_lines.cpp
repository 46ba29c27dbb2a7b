#include "briefing/evidence_lines.hpp"

#include "annotation/published_route.hpp"
#include "briefing/condition_line.hpp"
#include "util/text.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace vi::briefing {
namespace {

using evidence::Reason;
using evidence::TargetResolution;
using resolution::Change;
using resolution::Outcome;

constexpr std::size_t k_max_changes_bytes = 320;
constexpr std::size_t k_max_value_bytes = 50;
constexpr std::size_t k_max_property_bytes = 30;
constexpr std::size_t k_most_candidates = 3;
constexpr std::size_t k_most_named = 5;
constexpr std::size_t k_max_side_effect_bytes = 60;
constexpr std::size_t k_max_unresolved_bytes = 600;

/// Quotes a property's name unless it is plain, since the page can forge it.
std::string plain_property(const std::string& property) {
  const bool is_plain =
      property.size() <= k_max_property_bytes &&
      property.find_first_not_of("abcdefghijklmnopqrstuvwxyz-: ") == std::string::npos &&
      std::ranges::count(property, ' ') <= 1;
  return is_plain ? property : util::quote(property, k_max_property_bytes);
}

/// Leaves out the words that two long values start with, which would be all that is shown of them.
Change from_difference(Change change) {
  const auto same = std::ranges::mismatch(change.before, change.after).in1 - change.before.begin();
  const auto space =
      change.before.rfind(' ', static_cast<std::size_t>(same) - k_max_value_bytes / 4);
  if (static_cast<std::size_t>(same) > k_max_value_bytes * 3 / 4 && space != std::string::npos) {
    change.before.replace(0, space + 1, "…");
    change.after.replace(0, space + 1, "…");
  }
  return change;
}

std::string list_of(const std::vector<Change>& changes,
                    std::size_t max_bytes = k_max_changes_bytes) {
  std::vector<std::string> parts;
  std::size_t bytes = 0;
  for (const auto& whole : changes) {
    const auto change = from_difference(whole);
    if (bytes > max_bytes) {
      parts.push_back(fmt::format("and {} more", changes.size() - parts.size()));
      break;
    }
    parts.push_back(
        change.property == "pixels"
            ? "its pixels only, " + util::quote(change.after)
            : fmt::format("{}{}{} {} to {}", plain_property(change.property),
                          change.state ? fmt::format(" on {}", json::name_of(*change.state)) : "",
                          change.on ? " of " + util::one_line(*change.on) : "",
                          util::quote(change.before, k_max_value_bytes),
                          util::quote(change.after, k_max_value_bytes)));
    bytes += parts.back().size();
  }
  return util::join(parts, "; ");
}

std::string located_line(const TargetResolution& resolved) {
  const auto* how = resolved.outcome == Outcome::matched
                        ? "Matched after the edit"
                        : "Recovered after the edit, on weaker evidence";
  const auto* opening = resolved.chosen ? "The person says that this is it now" : how;
  const auto remark = resolved.reason ? " " + util::one_line(words_for(*resolved.reason)) : "";
  if (!resolved.changed) {
    return fmt::format("  {}. It is NOT KNOWN whether it changed.{}\n", opening, remark);
  }
  if (!*resolved.changed && resolved.has_reason(Reason::Kind::surroundings)) {
    return fmt::format("  {}. It has not changed itself.{}\n", opening, remark);
  }
  if (!*resolved.changed) {
    return fmt::format("  {}. NOTHING CHANGED here, as the person is told.{}\n", opening, remark);
  }
  return fmt::format("  {}. Changed: {}\n", opening, list_of(resolved.changes));
}

std::string ambiguous_lines(const TargetResolution& resolved) {
  auto lines = fmt::format("  Ambiguous after the edit; only the person can pick among {}:\n",
                           util::count_of(resolved.candidates.size(), "candidate"));
  const auto shown = std::min(resolved.candidates.size(), k_most_candidates);
  for (const auto& candidate : std::span(resolved.candidates).first(shown)) {
    lines += fmt::format("    {}, selector {}\n", util::one_line(candidate.label),
                         util::quote(candidate.selector));
  }
  return lines;
}

std::string resolution_lines(const TargetResolution& resolved) {
  if (!resolved.outcome) {
    return unresolved_line(resolved.reason.value_or(Reason()), k_max_unresolved_bytes);
  }
  if (resolved.outcome == Outcome::deleted) {
    return fmt::format("  Deleted: it is no longer on the page.{}\n",
                       resolved.reason ? " " + util::one_line(words_for(*resolved.reason)) : "");
  }
  return resolved.outcome == Outcome::ambiguous ? ambiguous_lines(resolved)
                                                : located_line(resolved);
}

std::string words_for(const evidence::SideEffect& effect) {
  const auto& change = effect.change;
  const auto label =
      util::one_line(change.label) + (effect.width ? fmt::format(" at {} px", *effect.width) : "");
  return change.changes.empty()
             ? fmt::format("{} {}", label, json::name_of(change.kind))
             : fmt::format("{}: {}", label, list_of(change.changes, k_max_side_effect_bytes));
}

} // namespace

briefing::TargetBrief brief_of(const evidence::Evidence& evidence) {
  const auto& baseline = evidence.baseline;
  const auto resolution = evidence.resolution.value_or(TargetResolution{.edited = false});
  briefing::TargetBrief brief{.evidence_lines = condition_line(baseline)};
  if (baseline.no_picture) {
    brief.no_picture = words_for(*baseline.no_picture);
  }
  if (const auto& before = resolution.before ? resolution.before : baseline.picture) {
    brief.pictures.push_back({resolution.edited ? "before" : "picture", *before});
  }
  brief.styles = resolution.edited ? resolution.styles : baseline.styles;
  if (resolution.edited) {
    brief.now = resolution.now;
    brief.evidence_lines += resolution_lines(resolution);
  } else {
    brief.now = baseline.traced;
  }
  if (resolution.after &&
      (resolution.changed != false || resolution.has_reason(Reason::Kind::surroundings))) {
    brief.pictures.push_back({"after", *resolution.after});
  }
  const auto& caption = resolution.caption ? resolution.caption : baseline.caption;
  if (caption && !resolution.has_reason(Reason::Kind::not_copied)) {
    brief.evidence_lines += fmt::format("  {}\n", util::one_line(*caption));
  }
  return brief;
}

std::string unresolved_line(const Reason& reason, std::size_t max_bytes) {
  return fmt::format("  {} {}\n",
                     reason.kind == Reason::Kind::broken   ? "BROKEN."
                     : reason.kind == Reason::Kind::absent ? "Not found."
                                                           : "Not looked for yet.",
                     util::one_line(util::shorten(words_for(reason), max_bytes)));
}

std::string regression_lines(const std::vector<evidence::Regression>& regressions) {
  if (regressions.empty()) {
    return "";
  }
  std::string lines =
      "REGRESSION: approved work has changed since, and no note asked for that. The "
      "person is shown it. Restore it unless it was meant:\n";
  for (const auto& regression :
       std::span(regressions).first(std::min(regressions.size(), k_most_named))) {
    lines += fmt::format(
        "  #{} {}: {}{}\n", regression.number, regression.annotation_id,
        list_of(regression.changes()),
        regression.is_doubtful() ? " (not certain: the server's data may have done that)" : "");
  }
  if (regressions.size() > k_most_named) {
    lines +=
        fmt::format("  and {} more (format json lists them)\n", regressions.size() - k_most_named);
  }
  return lines;
}

std::string side_effect_line(const std::vector<evidence::SideEffects>& pages) {
  const auto has_any = [](const auto& page) {
    return !page.listed().empty();
  };
  const bool names_routes = std::ranges::count_if(pages, has_any) > 1;
  std::vector<std::string> names;
  std::size_t count = 0;
  for (const auto& page : pages) {
    const auto route = " on " + util::quote(annotation::published_route(page.route));
    for (const auto& effect : page.listed()) {
      if (++count <= k_most_named) {
        names.push_back(words_for(effect) + (names_routes ? route : ""));
      }
    }
  }
  if (count > names.size()) {
    names.push_back(fmt::format("and {} more", count - names.size()));
  }
  return count == 0 ? ""
                    : fmt::format("\nThe person is also shown {} outside the targets:\n  {}\n",
                                  util::count_of(count, "change"), util::join(names, "\n  "));
}

} // namespace vi::briefing
