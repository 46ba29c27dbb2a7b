#include "briefing/style_lines.hpp"

#include "util/lists.hpp"
#include "util/text.hpp"
#include <algorithm>
#include <fmt/core.h>
#include <utility>

namespace vi::briefing {
namespace {

using annotation::StyleRule;

constexpr std::size_t k_max_rule_bytes = 150;
constexpr std::size_t k_max_condition_bytes = 80;
constexpr std::size_t k_max_classes_bytes = 90;
constexpr std::size_t k_max_variable_bytes = 50;

std::string rule_line(const StyleRule& rule) {
  const auto css = fmt::format("{} {{ {} }}", rule.selector.empty() ? "[style]" : rule.selector,
                               util::join(rule.declarations, "; "));
  const auto condition =
      rule.condition ? " under " + util::quote(*rule.condition, k_max_condition_bytes) : "";
  return fmt::format("  {} {}{}{}\n", rule.inherited ? "inherits" : "style",
                     util::quote(css, k_max_rule_bytes), condition, place_of(rule));
}

std::string variable_line(const StyleRule& rule) {
  return fmt::format("  {} comes from {}{}\n", util::quote(*rule.variable_of, k_max_variable_bytes),
                     util::quote(rule.declarations.front(), k_max_variable_bytes), place_of(rule));
}

/// A line for each place where some of the classes in effect are written. They come first in it.
std::vector<std::string> class_lines(const std::vector<std::string>& in_effect,
                                     std::span<const annotation::WrittenClasses> classes) {
  const auto is_in_effect = [&](const std::string& name) {
    return util::contains(in_effect, name);
  };
  std::vector<std::string> lines;
  for (auto written : classes) {
    if (std::stable_partition(written.names.begin(), written.names.end(), is_in_effect) !=
        written.names.begin()) {
      lines.push_back(fmt::format("  classes {} at {}:{}\n",
                                  util::quote(util::join(written.names, " "), k_max_classes_bytes),
                                  util::one_line(written.file), written.line));
    }
  }
  if (lines.empty() && !in_effect.empty()) {
    lines.push_back(
        fmt::format("  classes {}\n", util::quote(util::join(in_effect, " "), k_max_rule_bytes)));
  }
  return lines;
}

} // namespace

std::string place_of(const StyleRule& rule) {
  return rule.file && rule.line ? fmt::format(" at {}:{}", util::one_line(*rule.file), *rule.line)
                                : "";
}

std::vector<std::string> style_lines(const std::vector<StyleRule>& rules,
                                     std::span<const annotation::WrittenClasses> classes) {
  std::vector<std::string> lines;
  // The first variable goes between the first line of classes and the others.
  std::vector<std::string> later_classes;
  for (const auto& rule : rules) {
    if (rule.utilities) {
      later_classes = class_lines(*rule.utilities, classes);
      if (!later_classes.empty()) {
        lines.push_back(later_classes.front());
        later_classes.erase(later_classes.begin());
      }
      continue;
    }
    if (rule.variable_of) {
      lines.push_back(variable_line(rule));
    }
    std::ranges::move(std::exchange(later_classes, {}), std::back_inserter(lines));
    if (!rule.variable_of) {
      lines.push_back(rule_line(rule));
    }
  }
  std::ranges::move(later_classes, std::back_inserter(lines));
  return lines;
}

} // namespace vi::briefing
