#pragma once

#include "annotation/style_rule.hpp"

namespace vi::annotation {

/// Replaces the rules of utility classes, such as Tailwind's, with one entry that lists the
/// classes, since the class list is what has to be edited. Each variable that they use gets an
/// entry too.
void fold_utilities(std::vector<StyleRule>& rules);

/// Once the rules have their places: drops the utilities' variables that no file of the project
/// defines, and cuts the list to ten.
void keep_telling_rules(std::vector<StyleRule>& rules);

} // namespace vi::annotation
