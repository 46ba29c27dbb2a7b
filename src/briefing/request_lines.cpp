#include "briefing/request_lines.hpp"

#include "annotation/requests.hpp"
#include "briefing/style_lines.hpp"
#include "markup/characters.hpp"
#include "util/lists.hpp"
#include "util/text.hpp"
#include <fmt/core.h>

namespace vi::briefing {
namespace {

using annotation::RequestStatus;
using annotation::StyleRule;

constexpr std::size_t k_max_name_bytes = 70;
constexpr std::size_t k_most_setters = 3;

/// Whether a declaration gives the property its value, as itself, a shorthand or a part of it.
bool sets(std::string_view declaration, const std::string& property) {
  const std::string name(declaration.substr(0, declaration.find(':')));
  const auto ending = property.substr(property.rfind('-') + 1);
  if (property.starts_with("border-")) {
    const bool is_shorthand = markup::is_one_of(
        name, {"border", "border-top", "border-right", "border-bottom", "border-left"});
    return name.starts_with("border") &&
           (name.ends_with(ending) || (is_shorthand && ending != "radius"));
  }
  return name == property || name.starts_with(property + "-") ||
         (property == "gap" && name.ends_with("-gap")) ||
         (name == "background" && property == "background-color") ||
         (name == "font" && (property.starts_with("font-") || property == "line-height"));
}

std::string place_of_class(const std::string& name, const annotation::PointedTarget& pointed) {
  const auto context = pointed.source_context.value_or(annotation::SourceContext());
  for (const auto& written : util::items_of(context.classes)) {
    if (util::contains(written.names, name)) {
      return fmt::format(" at {}:{}", util::one_line(written.file), written.line);
    }
  }
  return "";
}

/// The rules and classes that set the property now.
std::vector<std::string> setters_of(const std::string& property,
                                    const std::vector<StyleRule>& rules,
                                    const annotation::PointedTarget& pointed) {
  std::vector<std::string> setters;
  for (const auto& rule : rules) {
    for (std::size_t at = 0; at < rule.declarations.size() && setters.size() < k_most_setters;
         ++at) {
      if (!sets(rule.declarations[at], property)) {
        continue;
      }
      const auto classes = util::items_of(rule.declared_by);
      if (at >= classes.size()) {
        const auto css =
            fmt::format("{} {{ {} }}", rule.selector.empty() ? "[style]" : rule.selector,
                        rule.declarations[at]);
        setters.push_back((rule.inherited ? "an ancestor's " : "") +
                          util::quote(css, 2 * k_max_name_bytes) + place_of(rule));
      } else if (classes[at].empty()) {
        util::add_once(setters, std::string("an ancestor's class"));
      } else {
        util::add_once(setters, "class " + util::quote(classes[at], k_max_name_bytes) +
                                    place_of_class(classes[at], pointed));
      }
    }
  }
  return setters;
}

std::string where_to_edit(const annotation::Adjustment& adjustment,
                          const annotation::Subject& subject,
                          const std::map<std::string, TargetBrief>& briefs) {
  std::vector<std::string> parts;
  if (const auto found = briefs.find(adjustment.target_id); found != briefs.end()) {
    const auto& brief = found->second;
    const auto& pointed = brief.now.value_or(
        subject.targets.at(index_of_target(subject, adjustment.target_id).value_or(0)));
    if (const auto setters = setters_of(adjustment.property, brief.styles, pointed);
        !setters.empty()) {
      parts.push_back("set by " + util::join(setters, " and "));
    }
  }
  if (adjustment.variable) {
    parts.push_back(fmt::format("the page's variable {} has the wanted value",
                                util::quote(*adjustment.variable, k_max_name_bytes)));
  }
  return parts.empty() ? "" : fmt::format("    {}\n", util::join(parts, "; "));
}

} // namespace

std::string status_line(const annotation::JudgedRequest& request) {
  constexpr std::array labels{"Met", "UNMET", "NOT KNOWN"};
  return fmt::format("{}: {}", labels.at(static_cast<std::size_t>(request.status)),
                     put_in_words(request));
}

std::string request_lines(const annotation::Subject& subject,
                          const std::vector<annotation::JudgedRequest>& requests,
                          const std::map<std::string, TargetBrief>& briefs, std::size_t max_bytes) {
  const auto adjustments = util::items_of(subject.adjustments);
  std::string lines = "Requests, which get_intent_status measures. Edit until each is met:\n";
  for (std::size_t at = 0; at < requests.size(); ++at) {
    if (lines.size() > max_bytes) {
      return lines + fmt::format("  {} more: get_intent_status with format json has them all.\n",
                                 requests.size() - at);
    }
    lines += "  " + status_line(requests[at]) + "\n";
    if (at < adjustments.size() && requests[at].status == RequestStatus::unknown) {
      lines +=
          fmt::format("    it was {}\n", util::quote(adjustments[at].before, 2 * k_max_name_bytes));
    }
    if (at < adjustments.size() && requests[at].status != RequestStatus::met) {
      lines += where_to_edit(adjustments[at], subject, briefs);
    }
  }
  return lines;
}

} // namespace vi::briefing
