#include "annotation/utility_rules.hpp"

#include "util/lists.hpp"
#include <functional>
#include <utility>

namespace vi::annotation {
namespace {

constexpr std::size_t k_most_rules = 10;
constexpr std::size_t k_most_declarations_of_utility = 4;
/// With fewer rules like a utility's, they may be the project's own, whose lines are worth more.
constexpr std::size_t k_fewest_utilities = 2;

bool is_variable(std::string_view declaration) {
  return declaration.starts_with("--");
}

/// The class of a selector that is one class, with any states, such as `.hover\:flex:hover`.
std::optional<std::string> only_class_in(std::string_view selector) {
  std::string name;
  std::size_t at = 1;
  for (; at < selector.size() && std::string_view(":[. >+~,").find(selector[at]) == selector.npos;
       ++at) {
    at += selector[at] == '\\' && at + 1 < selector.size() ? 1 : 0;
    name += selector[at];
  }
  const bool is_alone = at >= selector.size() || selector[at] == ':' || selector[at] == '[';
  return selector.starts_with('.') && is_alone ? std::optional(name) : std::nullopt;
}

bool is_named_like_utility(std::string_view name) {
  constexpr std::string_view stems =
      " absolute align animate aspect auto backdrop basis bg block blur border bottom col d end"
      " fill fixed flex font fs fw gap grid grow h hidden inline inset items justify leading"
      " left line list m max mb me min ml mr ms mt mx my object opacity order outline overflow p"
      " pb pe pl place pr ps pt px py relative right ring rotate rounded row scale self shadow"
      " shrink size space start sticky stroke text top tracking translate truncate underline"
      " uppercase w whitespace z ";
  const auto stem = name.substr(name.starts_with('-') ? 1 : 0);
  // Only a utility has a variant, as in `hover:underline`.
  return name.find(':') != name.npos ||
         stems.find(" " + std::string(stem.substr(0, stem.find('-'))) + " ") != stems.npos;
}

std::optional<std::string> utility_of(const StyleRule& rule) {
  auto name = only_class_in(rule.selector);
  const auto count = std::ranges::count_if(rule.declarations, std::not_fn(is_variable));
  return name && is_named_like_utility(*name) &&
                 std::cmp_less_equal(count, k_most_declarations_of_utility)
             ? name
             : std::nullopt;
}

/// Whether the rule is Tailwind's reset of a control, or what a parent's `space-x` gives a child.
bool is_from_tailwind(const StyleRule& rule) {
  return rule.selector.starts_with(":where(.") ||
         (rule.declarations == std::vector<std::string>{"opacity: 1"} &&
          !only_class_in(rule.selector));
}

/// An entry for each variable in `rule` that one of the declarations uses.
void add_variables(const StyleRule& rule, const std::vector<std::string>& declarations,
                   std::vector<StyleRule>& variables) {
  for (const auto& variable : rule.declarations) {
    const auto name = variable.substr(0, variable.find(':'));
    const auto user = std::ranges::find_if(declarations, [&](const std::string& declaration) {
      return !is_variable(declaration) &&
             (declaration.find("(" + name + ")") != std::string::npos ||
              declaration.find("(" + name + ",") != std::string::npos);
    });
    if (is_variable(variable) && user != declarations.end()) {
      auto& entry = variables.emplace_back(rule);
      entry.declarations = {variable};
      entry.variable_of = user->substr(0, user->find(':'));
    }
  }
}

} // namespace

void fold_utilities(std::vector<StyleRule>& rules) {
  const auto is_utility = [](const StyleRule& rule) {
    return utility_of(rule).has_value();
  };
  if (std::cmp_less(std::ranges::count_if(rules, is_utility), k_fewest_utilities)) {
    return;
  }
  StyleRule utilities{.utilities = std::vector<std::string>(),
                      .declared_by = std::vector<std::string>()};
  for (const auto& rule : rules) {
    if (const auto name = utility_of(rule)) {
      if (!rule.inherited) {
        util::add_once(*utilities.utilities, *name);
      }
      std::ranges::copy(rule.declarations, std::back_inserter(utilities.declarations));
      utilities.declared_by->resize(utilities.declarations.size(), rule.inherited ? "" : *name);
    }
  }
  std::erase_if(rules, is_utility);
  std::erase_if(rules, is_from_tailwind);
  std::vector<StyleRule> variables;
  for (const auto& rule : rules) {
    add_variables(rule, utilities.declarations, variables);
  }
  // A colour's variable is the likeliest to be asked about.
  std::ranges::stable_sort(
      variables, {}, [](const StyleRule& entry) { return !entry.variable_of->ends_with("color"); });
  std::erase_if(rules, [](const StyleRule& rule) {
    return std::ranges::all_of(rule.declarations, is_variable);
  });
  const auto inherited = std::ranges::find(rules, true, &StyleRule::inherited);
  variables.insert(variables.begin(), std::move(utilities));
  rules.insert(inherited, variables.begin(), variables.end());
}

void keep_telling_rules(std::vector<StyleRule>& rules) {
  std::erase_if(rules, [](const StyleRule& rule) { return rule.variable_of && !rule.file; });
  rules.resize(std::min(rules.size(), k_most_rules));
}

} // namespace vi::annotation
