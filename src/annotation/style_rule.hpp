#pragma once

#include "util/json.hpp"

namespace vi::annotation {

/// A rule of a stylesheet, with those of its declarations that take effect on a target. Every
/// string is page content.
struct StyleRule {
  /// Such as `.plant button`. Empty for a `style` attribute.
  std::string selector;
  /// As written, such as `color: var(--leaf)`.
  std::vector<std::string> declarations;
  /// Whether the rule is on an ancestor.
  bool inherited = false;
  /// The stylesheet or HTML file: from the Inspector its decoded path on the page's origin, and
  /// once stored its path in the project. Neither is known for a remote or script-made sheet.
  std::optional<std::string> file;
  /// Where the rule starts, from 1.
  std::optional<std::int64_t> line;
  /// The at-rules that the rule is under, such as `@media (max-width: 600px)`.
  std::optional<std::string> condition;
  /// Set if this stands for all of the target's utility rules: their classes.
  std::optional<std::vector<std::string>> utilities;
  /// With `utilities`: the class of each of `declarations`, or "" where an ancestor has it.
  std::optional<std::vector<std::string>> declared_by;
  /// Set if the one declaration is a variable that a utility uses: the property that it decides.
  std::optional<std::string> variable_of;
};

inline void describe(json::Object& object, StyleRule& rule) {
  object.field("selector", rule.selector);
  object.field("declarations", rule.declarations);
  object.field("inherited", rule.inherited);
  object.field("file", rule.file);
  object.field("line", rule.line);
  object.field("condition", rule.condition);
  object.field("utilities", rule.utilities);
  object.field("declaredBy", rule.declared_by);
  object.field("variableOf", rule.variable_of);
}

} // namespace vi::annotation
