#include "evidence/lines.hpp"

#include "util/text.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace vi::evidence {
namespace {

constexpr std::size_t k_max_rule_bytes = 150;
constexpr std::size_t k_max_condition_bytes = 80;
constexpr std::size_t k_max_changes_bytes = 320;
constexpr std::size_t k_max_value_bytes = 50;
constexpr std::size_t k_max_property_bytes = 30;
constexpr std::size_t k_most_candidates = 3;

std::vector<std::string> style_lines(const std::vector<annotation::StyleRule>& rules) {
  std::vector<std::string> lines;
  for (const auto& rule : rules) {
    const auto css = fmt::format("{} {{ {} }}", rule.selector.empty() ? "[style]" : rule.selector,
                                 util::join(rule.declarations, "; "));
    const auto place = rule.file && rule.line
                           ? fmt::format(" at {}:{}", util::one_line(*rule.file), *rule.line)
                           : "";
    const auto condition =
        rule.condition ? " under " + util::quote(*rule.condition, k_max_condition_bytes) : "";
    lines.push_back(fmt::format("  {} {}{}{}\n", rule.inherited ? "inherits" : "style",
                                util::quote(css, k_max_rule_bytes), condition, place));
  }
  return lines;
}

/// A property's name stands outside quotes, and the page can forge it.
std::string plain_property(const std::string& property) {
  const bool is_plain =
      property.size() <= k_max_property_bytes &&
      property.find_first_not_of("abcdefghijklmnopqrstuvwxyz-: ") == std::string::npos &&
      std::ranges::count(property, ' ') <= 1;
  return is_plain ? property : util::quote(property, k_max_property_bytes);
}

std::string list_of(const std::vector<Change>& changes) {
  std::vector<std::string> parts;
  std::size_t bytes = 0;
  for (const auto& change : changes) {
    if (bytes > k_max_changes_bytes) {
      parts.push_back(fmt::format("and {} more", changes.size() - parts.size()));
      break;
    }
    parts.push_back(fmt::format("{}{} {} to {}", plain_property(change.property),
                                change.on ? " of " + util::one_line(*change.on) : "",
                                util::quote(change.before, k_max_value_bytes),
                                util::quote(change.after, k_max_value_bytes)));
    bytes += parts.back().size();
  }
  return util::join(parts, "; ");
}

std::string located_line(const Finding& finding) {
  const auto* how = finding.outcome == Outcome::matched
                        ? "Matched after the edit"
                        : "Recovered after the edit, on weaker evidence";
  const auto* opening = finding.chosen ? "The person says that this is it now" : how;
  if (!finding.changed) {
    return fmt::format("  {}. {}\n", opening, finding.reason.value_or(""));
  }
  if (!*finding.changed && finding.reason) {
    return fmt::format("  {}. It has not changed itself. {}\n", opening,
                       util::one_line(*finding.reason));
  }
  if (!*finding.changed) {
    return fmt::format(
        "  {}. NOTHING CHANGED here, as the person is told (hover and focus are not measured).\n",
        opening);
  }
  return fmt::format("  {}. Changed: {}\n", opening, list_of(finding.changes));
}

std::string ambiguous_lines(const Finding& finding) {
  auto lines = fmt::format("  Ambiguous after the edit; only the person can pick among {}:\n",
                           util::count_of(finding.candidates.size(), "candidate"));
  const auto shown = std::min(finding.candidates.size(), k_most_candidates);
  for (const auto& candidate : std::span(finding.candidates).first(shown)) {
    lines += fmt::format("    {}, selector {}\n", util::one_line(candidate.label),
                         util::quote(candidate.selector));
  }
  return lines;
}

std::string finding_lines(const Finding& finding) {
  if (!finding.outcome) {
    return fmt::format("  Not looked for yet. {}\n", util::one_line(finding.reason.value_or("")));
  }
  if (finding.outcome == Outcome::deleted) {
    return fmt::format("  Deleted: it is no longer on the page.{}\n",
                       finding.reason ? " " + util::one_line(*finding.reason) : "");
  }
  return finding.outcome == Outcome::ambiguous ? ambiguous_lines(finding) : located_line(finding);
}

} // namespace

annotation::TargetBrief brief_of(const Evidence& evidence) {
  const auto& baseline = evidence.baseline;
  annotation::TargetBrief brief{.no_picture = baseline.no_picture};
  const bool is_edited = evidence.finding && evidence.finding->edited;
  if (baseline.picture) {
    brief.pictures.push_back({is_edited ? "before" : "picture", *baseline.picture});
  }
  if (!evidence.finding || !is_edited) {
    brief.styles = style_lines(baseline.styles);
    return brief;
  }
  const auto& finding = *evidence.finding;
  brief.now = finding.now;
  brief.finding = finding_lines(finding);
  brief.styles = style_lines(finding.styles);
  if (finding.after && (finding.changed != false || finding.reason)) {
    brief.pictures.push_back({"after", *finding.after});
  }
  return brief;
}

} // namespace vi::evidence
