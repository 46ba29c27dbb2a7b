#include "resolution/changes/style_changes.hpp"

#include "resolution/changes/content_changes.hpp"
#include "resolution/changes/geometry.hpp"
#include "resolution/changes/scope.hpp"
#include "resolution/changes/style_values.hpp"
#include "resolution/outline/names.hpp"
#include "resolution/outline/page_text.hpp"
#include "util/text.hpp"

#include <fmt/core.h>

#include "annotation/published_route.hpp"
#include <algorithm>

namespace vi::resolution {
namespace {

constexpr std::array k_lettering{"color",       "font-family", "font-size",      "font-weight",
                                 "font-style",  "line-height", "letter-spacing", "text-transform",
                                 "text-align",  "text-shadow", "white-space",    "word-spacing",
                                 "text-indent", "direction"};

/// A property that paints a box, with its value where it paints nothing.
struct Paint {
  std::string_view name;
  std::string_view plain;
};
constexpr std::array k_paints{Paint{"background-color", "rgba(0, 0, 0, 0)"},
                              Paint{"background-image", "none"},
                              Paint{"text-decoration-line", "none"},
                              Paint{"box-shadow", "none"},
                              Paint{"outline", "none"},
                              Paint{"opacity", "1"},
                              Paint{"filter", "none"},
                              Paint{"transform", "none"}};

bool is_lettering(std::string_view name) {
  return std::ranges::find(k_lettering, name) != k_lettering.end();
}

bool is_border(std::string_view name) {
  return is_among(name, {"border-width", "border-style", "border-color"});
}

bool only_arranges(const StyleChange& change) {
  if (change.name == "position") {
    return !is_among(change.before, {"fixed", "sticky"}) &&
           !is_among(change.after, {"fixed", "sticky"});
  }
  if (change.name == "display") {
    return change.before != "list-item" && change.after != "list-item";
  }
  return is_among(change.name, {"box-sizing", "flex-direction", "flex-wrap", "justify-content",
                                "align-items", "gap", "grid-template-columns"});
}

std::string border_of(const Outline& outline, NodeIndex node) {
  const auto width = style_of(outline, node, "border-width");
  if (width.empty() || width == "0px") {
    return "none";
  }
  const auto style = style_of(outline, node, "border-style");
  const auto colour = readable_value(style_of(outline, node, "border-color"));
  const bool by_side = width.find(' ') != std::string_view::npos ||
                       style.find(' ') != std::string_view::npos ||
                       colour.find(' ') != std::string::npos;
  return fmt::format("{0}{3}{1}{3}{2}", readable_value(width), style, colour, by_side ? ", " : " ");
}

std::vector<StyleChange> differing_values(const Revisions& pages, Pair pair) {
  const auto& names = pages.before.style_names;
  const auto& later_names = pages.after.style_names;
  const auto& was = pages.before.styles[static_cast<std::size_t>(pages.before[pair.before].style)];
  const auto& now = pages.after.styles[static_cast<std::size_t>(pages.after[pair.after].style)];
  std::vector<StyleChange> changes;
  for (std::size_t at = 0; at < names.size(); ++at) {
    // An outline that another build took may hold other properties.
    const auto column = at < later_names.size() && later_names[at] == names[at]
                            ? at
                            : static_cast<std::size_t>(std::ranges::find(later_names, names[at]) -
                                                       later_names.begin());
    if (column < now.size() && now[column] != was[at] && !is_renumbered(was[at], now[column])) {
      changes.push_back({names[at], was[at], now[column]});
    }
  }
  return changes;
}

/// Decides, for one pair of elements, which differences say nothing of their own.
struct StyleFilter {
  const Revisions& pages;
  Pair pair;

  StyleChange value(std::string_view name) const {
    return {name, style_of(pages.before, pair.before, name),
            style_of(pages.after, pair.after, name)};
  }

  bool follows_colour(const StyleChange& change) const {
    const auto colour = value("color");
    return change.name != "color" && !change.name.ends_with("background-color") &&
           replace_all(change.before, colour.before, colour.after) == change.after;
  }

  bool follows_font_size(const StyleChange& change) const {
    const auto size = value("font-size");
    const auto ratio = ratio_of(size.before, size.after);
    return change.name != "font-size" && ratio && size.before != size.after &&
           is_scaled(change.before, change.after, *ratio);
  }

  bool follows_pseudo_element(const StyleChange& change) const {
    const auto part = change.name.substr(0, change.name.find(' ') + 1);
    const auto content = value(std::string(part) + "content");
    if (change.name.ends_with(" content")) {
      return false;
    }
    const bool is_size = change.name.ends_with(" width") || change.name.ends_with(" height");
    return content.before.empty() || content.after.empty() ||
           (is_size && (content.before != content.after || is_resized(pages, pair)));
  }

  /// Whether a transform only follows the size. A translation by a percentage is given in pixels.
  bool follows_size(const StyleChange& change) const {
    const auto shape = [](std::string_view matrix) {
      const auto parts = util::split(matrix, ',');
      return std::vector(parts.begin(), parts.end() - (parts.size() > 2 ? 2 : 0));
    };
    return change.name == "transform" && shape(change.before) == shape(change.after) &&
           is_resized(pages, pair);
  }

  bool is_unseen(const StyleChange& change) const {
    const auto neither = [&](std::string_view name, std::string_view plain) {
      const auto both = value(name);
      return both.before == plain && both.after == plain;
    };
    if (is_border(change.name)) {
      return neither("border-width", "0px");
    }
    // What comes or goes is told by the change that brought it.
    if (is_among(change.name, {"marker-color", "placeholder-color", "text-decoration-color"})) {
      return change.before.empty() || change.after.empty();
    }
    if (change.name == "animation-duration") {
      return value("animation-name").before != value("animation-name").after;
    }
    if (is_among(change.name, {"background-size", "background-position"})) {
      return neither("background-image", "none");
    }
    if (is_among(change.name, {"float", "order", "vertical-align"})) {
      return !is_shifted(pages, pair) && !is_resized(pages, pair);
    }
    const bool hides =
        change.name == "visibility" ||
        (change.name == "display" && is_among("none", {change.before, change.after}));
    return hides || (only_arranges(change) && !is_rearranged(pages, pair));
  }

  bool drops(const StyleChange& change) const {
    return is_unseen(change) || follows_colour(change) || follows_font_size(change) ||
           follows_size(change) ||
           (change.name.starts_with("::") && follows_pseudo_element(change));
  }
};

/// The value of a paint on an element's text. Backgrounds and underlines are not inherited, but
/// show on the text of what is inside them.
std::string_view paint_under_text(const Outline& outline, NodeIndex node, const Paint& paint) {
  const auto block = block_of(outline, node);
  while (node != block && style_of(outline, node, paint.name) == paint.plain) {
    node = outline[node].parent;
  }
  return style_of(outline, node, paint.name);
}

} // namespace

std::vector<StyleChange> style_changes(const Revisions& pages, Pair pair) {
  auto changes = differing_values(pages, pair);
  const StyleFilter filter{pages, pair};
  std::erase_if(changes, [&](const StyleChange& change) { return filter.drops(change); });
  return changes;
}

bool is_inherited(std::string_view name) {
  return is_lettering(name) || is_among(name, {"list-style-type", "accent-color", "cursor", "fill",
                                               "stroke", "stroke-width"});
}

bool follows(const StyleChange& child, const StyleChange& parent) {
  if (child.name != parent.name) {
    return false;
  }
  const auto ratio = ratio_of(parent.before, parent.after);
  return (child.before == parent.before && child.after == parent.after) ||
         (ratio && is_scaled(child.before, child.after, *ratio));
}

bool draws_with(const Outline& outline, NodeIndex node, std::string_view name) {
  const auto style = [&](std::string_view property) {
    return style_of(outline, node, property);
  };
  const auto tag = outline[node].tag;
  const bool is_shape = is_among(
      tag, {"path", "rect", "circle", "ellipse", "line", "polyline", "polygon", "text", "use"});
  if (name == "list-style-type") {
    return style("display") == "list-item";
  }
  if (name == "accent-color") {
    return is_among(tag, {"input", "progress"});
  }
  if (!is_lettering(name)) {
    return name == "cursor" || is_shape;
  }
  const auto colour = style("color");
  const bool paints_with_colour =
      style("border-color").find(colour) != std::string_view::npos ||
      (is_shape && (style("fill") == colour || style("stroke") == colour));
  return has_own_text(outline, node) || is_among(tag, {"input", "select", "textarea"}) ||
         !style("::before content").empty() || !style("::after content").empty() ||
         (name == "color" && paints_with_colour);
}

bool affects_layout(std::string_view name) {
  return !name.ends_with("color") && !name.ends_with("shadow") && !name.starts_with("background") &&
         !is_among(name, {"opacity", "outline", "filter", "cursor", "fill", "stroke", "z-index",
                          "border-radius", "text-decoration-line", "link"});
}

std::vector<Change> as_changes(const Revisions& pages, Pair pair,
                               const std::vector<StyleChange>& styles) {
  const auto border_parts =
      std::ranges::count_if(styles, [](const StyleChange& style) { return is_border(style.name); });
  std::vector<Change> changes;
  for (const auto& style : styles) {
    Change change{std::string(style.name), readable_value(style.before),
                  readable_value(style.after)};
    if ((border_parts < 2 || !is_border(style.name)) && change.before != change.after) {
      changes.push_back(std::move(change));
    }
  }
  if (border_parts >= 2) {
    changes.push_back(
        {"border", border_of(pages.before, pair.before), border_of(pages.after, pair.after)});
  }
  return changes;
}

std::vector<Change> effects_of_wrapper(const Outline& outline, NodeIndex wrapper) {
  std::vector<Change> changes;
  const auto add = [&](std::string_view name, std::string_view plain) {
    if (const auto value = style_of(outline, wrapper, name); !value.empty() && value != plain) {
      changes.push_back({std::string(name), readable_value(plain), readable_value(value)});
    }
  };
  if (const auto link = attribute_of(outline[wrapper], "href")) {
    changes.push_back({"link", "none", annotation::published_route(*link)});
  }
  if (has_own_text(outline, wrapper)) {
    for (const auto* name : k_lettering) {
      add(name, style_of(outline, outline[wrapper].parent, name));
    }
  }
  for (const auto& paint : k_paints) {
    add(paint.name, paint.plain);
  }
  if (const auto border = border_of(outline, wrapper); border != "none") {
    changes.push_back({"border", "none", border});
  }
  return changes;
}

std::vector<Change> lettering_changes(const Revisions& pages, Pair pair) {
  if (const auto visibility = visibility_change(pages, pair)) {
    return {*visibility};
  }
  auto styles = style_changes(pages, pair);
  std::erase_if(styles, [](const StyleChange& style) { return !is_lettering(style.name); });
  for (const auto& paint : k_paints) {
    styles.push_back({paint.name, paint_under_text(pages.before, pair.before, paint),
                      paint_under_text(pages.after, pair.after, paint)});
  }
  auto changes = as_changes(pages, pair, styles);
  if (const auto link = enclosing_link_change(pages, pair)) {
    changes.push_back(*link);
  }
  return changes;
}

} // namespace vi::resolution
