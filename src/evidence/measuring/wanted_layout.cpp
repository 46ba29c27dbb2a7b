#include "evidence/measuring/wanted_layout.hpp"

#include "markup/characters.hpp"
#include "resolution/changes/style_values.hpp"
#include "util/text.hpp"
#include <algorithm>
#include <cmath>
#include <fmt/core.h>
#include <span>

namespace vi::evidence {
namespace {

using annotation::Operator;
using annotation::RequestStatus;
using resolution::Box;
using resolution::NodeIndex;
using resolution::Outline;

RequestStatus met_if(bool holds) {
  return holds ? RequestStatus::met : RequestStatus::unmet;
}

/// Whether one box is read before the other: it is above, or beside it and nearer the line's start.
/// web/protocol/order.ts agrees.
bool comes_before(const Box& one, const Box& other, bool is_mirrored) {
  if (one.y + one.height <= other.y + 1 || other.y + other.height <= one.y + 1) {
    return one.y < other.y;
  }
  const auto across = one.x + one.width / 2 - other.x - other.width / 2;
  return std::abs(across) < 1 ? one.y < other.y : (across < 0) != is_mirrored;
}

/// A no-break space shows as any other.
std::string words_of(const std::string& text) {
  return resolution::replace_all(text, "\u00a0", " ");
}

bool is_right_to_left(const Outline& outline, NodeIndex node) {
  return style_of(outline, std::max(outline[node].parent, 0), "direction") == "rtl";
}

bool is_in_flow(const Outline& outline, NodeIndex node) {
  return !markup::is_one_of(style_of(outline, node, "position"), {"absolute", "fixed"});
}

std::vector<Box> boxes_in_flow(const Outline& outline, NodeIndex parent) {
  std::vector<Box> boxes;
  for (const auto child : children_of(outline, parent)) {
    const auto& box = outline[child].box;
    if (outline[child].rendered && box.width > 0 && box.height > 0 && is_in_flow(outline, child)) {
      boxes.push_back(box);
    }
  }
  return boxes;
}

/// The gaps between boxes, along the axis that their centres are spread on most.
std::vector<double> gaps_between(std::vector<Box> boxes) {
  const auto spread = [&](auto start, auto size) {
    const auto centre = [&](const Box& box) {
      return box.*start + box.*size / 2;
    };
    const auto [least, most] = std::ranges::minmax(boxes, {}, centre);
    return centre(most) - centre(least);
  };
  const bool is_across = spread(&Box::x, &Box::width) >= spread(&Box::y, &Box::height);
  const auto start = is_across ? &Box::x : &Box::y;
  const auto size = is_across ? &Box::width : &Box::height;
  std::ranges::sort(boxes, {}, start);
  std::vector<double> gaps;
  for (std::size_t at = 1; at < boxes.size(); ++at) {
    gaps.push_back(boxes[at].*start - boxes[at - 1].*start - boxes[at - 1].*size);
  }
  return gaps;
}

/// Whether the children stand that far apart, as they do if margins take the place of a gap.
bool are_children_apart_by(const Outline& outline, NodeIndex node, const std::string& wanted) {
  const auto gap = resolution::number_before(wanted, "px");
  const auto boxes = boxes_in_flow(outline, node);
  return gap && boxes.size() > 1 && std::ranges::all_of(gaps_between(boxes), [&](double actual) {
           return std::abs(actual - *gap) <= k_box_tolerance;
         });
}

Measured measure_place(const Outline& outline, NodeIndex node, const std::string& wanted) {
  const auto siblings = boxes_in_flow(outline, std::max(outline[node].parent, 0));
  const auto place = 1 + std::ranges::count_if(siblings, [&](const Box& box) {
                       return comes_before(box, outline[node].box, is_right_to_left(outline, node));
                     });
  const auto among = fmt::format(" of {}", siblings.size());
  const auto actual = std::to_string(place) + among;
  if (!wanted.ends_with(among)) {
    return {RequestStatus::unknown, actual, "it has another number of siblings now"};
  }
  const auto off = place - util::parse_integer(wanted.substr(0, wanted.find(' '))).value_or(0);
  return off == 0 ? Measured{RequestStatus::met, actual}
                  : Measured{RequestStatus::unmet, actual,
                             util::count_of(std::abs(off), "place") +
                                 (off < 0 ? " too early" : " too late")};
}

/// A position or a size of a box, and the words for having too little or too much of it.
struct Dimension {
  double value = 0;
  const char* less;
  const char* more;
};

Dimension dimension_of(const Box& box, Operator kind) {
  const auto across = [&](double share) {
    return Dimension{box.x + share * box.width, "too far left", "too far right"};
  };
  const auto down = [&](double share) {
    return Dimension{box.y + share * box.height, "too high", "too low"};
  };
  switch (kind) {
  case Operator::align_left:
    return across(0);
  case Operator::align_center:
    return across(0.5);
  case Operator::align_right:
    return across(1);
  case Operator::align_top:
    return down(0);
  case Operator::align_middle:
    return down(0.5);
  case Operator::align_bottom:
    return down(1);
  case Operator::same_width:
    return {box.width, "too narrow", "too wide"};
  default:
    return {box.height, "too short", "too tall"};
  }
}

Measured measure_against(const Outline& outline, NodeIndex node, NodeIndex reference,
                         const annotation::Relation& relation) {
  const auto& box = outline[node].box;
  const auto& other = outline[reference].box;
  if (relation.kind == Operator::shared_property) {
    const auto property = relation.property.value_or("");
    const auto wanted = value_of(outline, reference, property);
    auto measured = measure_value(outline, node, property, wanted);
    if (measured.status == RequestStatus::unmet) {
      measured.reason = fmt::format("it is {}, and the reference's is {}",
                                    util::quote(measured.actual), util::quote(wanted));
    }
    return measured;
  }
  if (relation.kind == Operator::before || relation.kind == Operator::after) {
    if (holds(outline, node, reference) || holds(outline, reference, node)) {
      return {RequestStatus::unmet, "nested", "one is inside the other"};
    }
    const bool is_before = comes_before(box, other, is_right_to_left(outline, node));
    const std::string actual = is_before ? "before" : "after";
    return is_before == (relation.kind == Operator::before)
               ? Measured{RequestStatus::met, actual}
               : Measured{RequestStatus::unmet, actual, "it comes " + actual};
  }
  if (relation.kind == Operator::member_of) {
    const auto out =
        std::max({other.x - box.x, other.y - box.y, box.x + box.width - other.x - other.width,
                  box.y + box.height - other.y - other.height});
    return out <= k_box_tolerance ? Measured{RequestStatus::met, "inside"}
                                  : Measured{RequestStatus::unmet, "outside",
                                             "it reaches " + in_pixels(out) + " outside"};
  }
  const auto own = dimension_of(box, relation.kind);
  const auto off = own.value - dimension_of(other, relation.kind).value;
  const auto actual = in_pixels(std::abs(off));
  return std::abs(off) <= k_box_tolerance
             ? Measured{RequestStatus::met, actual}
             : Measured{RequestStatus::unmet, actual,
                        actual + " " + (off < 0 ? own.less : own.more)};
}

} // namespace

Measured measure_adjustment(const Outline& outline, NodeIndex node,
                            const annotation::Adjustment& adjustment) {
  const auto& property = adjustment.property;
  const bool is_shown = resolution::is_shown(outline, node);
  if (property == "presence") {
    const auto& box = outline[node].box;
    if ((!is_shown || style_of(outline, node, "opacity") == "0") && box.width * box.height > 0 &&
        is_in_flow(outline, node)) {
      return {RequestStatus::unmet, "invisible", "it still takes its room"};
    }
    return {met_if(!is_shown), is_shown ? "shown" : "hidden"};
  }
  if (!is_shown) {
    return {RequestStatus::unknown, "", "it is hidden"};
  }
  if (property == "text") {
    const auto actual = text_of(outline, node);
    return {met_if(words_of(actual) == words_of(adjustment.wanted)), actual};
  }
  if (property == "place") {
    return measure_place(outline, node, adjustment.wanted);
  }
  if (property == "gap" && are_children_apart_by(outline, node, adjustment.wanted)) {
    return {RequestStatus::met, adjustment.wanted};
  }
  return measure_value(outline, node, property, adjustment.wanted);
}

Measured measure_relation(const Outline& outline, const std::vector<NodeIndex>& nodes,
                          const annotation::Relation& relation) {
  if (!std::ranges::all_of(nodes, [&](NodeIndex node) { return outline[node].rendered; })) {
    return {RequestStatus::unknown, "", "one of its targets is hidden"};
  }
  if (relation.kind == Operator::equal_gap) {
    std::vector<Box> boxes;
    std::ranges::transform(nodes, std::back_inserter(boxes),
                           [&](NodeIndex node) { return outline[node].box; });
    const auto gaps = gaps_between(boxes);
    std::vector<std::string> words;
    std::ranges::transform(gaps, std::back_inserter(words), in_pixels);
    const auto [least, most] = std::ranges::minmax(gaps);
    const auto actual = util::join(words, ", ");
    return most - least <= k_box_tolerance ? Measured{RequestStatus::met, actual}
                                           : Measured{RequestStatus::unmet, actual,
                                                      fmt::format("the gaps are {}, up to {} apart",
                                                                  actual, in_pixels(most - least))};
  }
  Measured worst{RequestStatus::met};
  for (const auto node : std::span(nodes).first(nodes.size() - 1)) {
    const auto measured = measure_against(outline, node, nodes.back(), relation);
    if (worst.status == RequestStatus::met ||
        (worst.status == RequestStatus::unknown && measured.status == RequestStatus::unmet)) {
      worst = measured;
    }
  }
  return worst;
}

std::vector<NodeIndex> others_like(const Outline& outline, NodeIndex node) {
  const auto are_alike = [&](NodeIndex one, NodeIndex other) {
    return one >= 0 && other >= 0 && outline[one].tag == outline[other].tag &&
           attribute_of(outline[one], "class") == attribute_of(outline[other], "class");
  };
  const bool has_class = !attribute_of(outline[node], "class").value_or("").empty();
  std::vector<NodeIndex> others;
  for (NodeIndex other = 0; other < outline.size(); ++other) {
    if (other != node && outline[other].rendered && are_alike(node, other) &&
        (has_class || (!attribute_of(outline[node], "id") && !attribute_of(outline[other], "id") &&
                       are_alike(outline[node].parent, outline[other].parent)))) {
      others.push_back(other);
    }
  }
  return others;
}

} // namespace vi::evidence
