#include "catch.hpp"
#include "evidence/measuring/wanted_layout.hpp"
#include "markup_outline.hpp"

namespace vi::evidence {
namespace {

using annotation::Operator;
using annotation::RequestStatus;
using resolution::Box;

/// Measures a wanted value on a box of 100 by 40 pixels whose computed value is `actual`.
Measured measure(const std::string& property, const std::string& actual,
                 const std::string& wanted) {
  MarkupOutline page("<p @p look='" + actual + "'>Words</p>");
  page.outline.style_names = {property};
  page.outline.nodes[page["p"]].box = {0, 0, 100, 40};
  return measure_value(page.outline, page["p"], property, wanted);
}

Measured relate(Operator kind, const std::vector<Box>& boxes) {
  MarkupOutline page("<p></p><p></p><p></p>");
  std::vector<resolution::NodeIndex> nodes;
  for (const auto& box : boxes) {
    nodes.push_back(static_cast<resolution::NodeIndex>(nodes.size()) + 1);
    page.outline.nodes[nodes.back()].box = box;
  }
  return measure_relation(page.outline, nodes, {.kind = kind});
}

} // namespace

TEST_CASE("A value is met in each of its spellings") {
  const auto [property, actual, wanted] = GENERATE(table<std::string, std::string, std::string>({
      {"padding", "8px 16px", "8px 16px 8px 16px"},
      {"color", "rgb(0, 128, 128)", "#008080"},
      {"color", "oklch(0.577 0.245 27.325)", "#e7000b"},
      {"color", "lab(54.29 80.8 69.89)", "#ff0000"},
      {"background-color", "rgba(0, 0, 0, 0)", "transparent"},
      {"border-radius", "9999px", "20px"},
      {"text-align", "start", "left"},
      {"justify-content", "flex-end", "end"},
      {"gap", "normal", "0px"},
      {"font-family", "\"Open Sans\", serif", "open sans"},
      {"width", "auto", "100px"},
  }));
  INFO(property << ": " << actual);
  CHECK(measure(property, actual, wanted).status == RequestStatus::met);
}

TEST_CASE("An unmet value says by how much") {
  CHECK(measure("font-size", "39.5px", "40px").reason == "0.5px too little");
  CHECK(measure("padding", "8px 16px 11px", "8px 16px").reason == "3px too much at the bottom");
  CHECK(measure("font-weight", "600", "700").reason == "100 too little");
  CHECK(measure("color", "rgb(0, 0, 3)", "#000000").reason == "off by up to 3 of 255 in a channel");
  CHECK(measure("color", "rgba(0, 0, 0, 0.5)", "#000000").status == RequestStatus::unmet);
}

TEST_CASE("A colour under a gradient is not met") {
  MarkupOutline page("<p @p look='linear-gradient(blue, blue)'>Words</p>");
  page.outline.style_names = {"background-image"};
  CHECK(measure_value(page.outline, page["p"], "background-color", "#ff0000").reason ==
        "a gradient lies over it");
}

TEST_CASE("A target that leaves a hole is not hidden") {
  MarkupOutline page("<p @p>Words</p>");
  auto& node = page.outline.nodes[page["p"]];
  const annotation::Adjustment hiding{.property = "presence", .wanted = "hidden"};
  node.rendered = false;
  CHECK(measure_adjustment(page.outline, page["p"], hiding).status == RequestStatus::met);
  node.box = {0, 0, 100, 40};
  CHECK(measure_adjustment(page.outline, page["p"], hiding).reason == "it still takes its room");
}

TEST_CASE("Elements with no class are alike only if they have no id") {
  const MarkupOutline page("<div @box id='box'></div><div @one></div><div @two></div>");
  CHECK(others_like(page.outline, page["box"]).empty());
  CHECK(others_like(page.outline, page["one"]) == std::vector{page["two"]});
}

TEST_CASE("A percentage is not guessed to be a length") {
  CHECK(measure("border-radius", "50%", "20px").status == RequestStatus::unknown);
}

TEST_CASE("Each relation is measured against the last target") {
  const std::vector<Box> boxes{{10, 100, 50, 20}, {0, 0, 100, 40}};
  const auto [kind, reason] = GENERATE(table<Operator, std::string>({
      {Operator::align_left, "10px too far right"},
      {Operator::align_center, "15px too far left"},
      {Operator::align_right, "40px too far left"},
      {Operator::align_top, "100px too low"},
      {Operator::align_middle, "90px too low"},
      {Operator::align_bottom, "80px too low"},
      {Operator::same_width, "50px too narrow"},
      {Operator::same_height, "20px too short"},
      {Operator::before, "it comes after"},
      {Operator::member_of, "it reaches 80px outside"},
  }));
  CHECK(relate(kind, boxes).reason == reason);
  CHECK(relate(Operator::after, boxes).status == RequestStatus::met);
}

TEST_CASE("Gaps are those between neighbours, in whatever order they were picked") {
  CHECK(relate(Operator::equal_gap, {{0, 0, 10, 9}, {70, 0, 10, 9}, {20, 0, 40, 9}}).status ==
        RequestStatus::met);
  CHECK(relate(Operator::equal_gap, {{0, 0, 9, 10}, {0, 20, 9, 10}, {0, 44, 9, 10}}).reason ==
        "the gaps are 10px, 14px, up to 4px apart");
}

} // namespace vi::evidence
