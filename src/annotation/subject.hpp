#pragma once

#include "annotation/envelope.hpp"

namespace vi::annotation {

struct LookAlike {
  /// From 1.
  std::int64_t position = 1;
  std::int64_t count = 1;
};

/// What was pointed at, in words that tell look-alikes apart. Every string is page content.
struct Description {
  std::string noun;
  std::string words;
  /// The heading or label of the nearest card, row or section.
  std::optional<std::string> within;
  std::optional<LookAlike> look_alike;
};

/// How an element relates to the start tag that its stamp names.
enum class StampRelation { own, copy, ancestor };

constexpr auto names_of(StampRelation /*unused*/) {
  return std::array{"own", "copy", "ancestor"};
}

/// Where the page says that an element comes from. The page can forge it.
struct Stamp {
  std::string document;
  std::int64_t line = 1;
  std::int64_t column = 0;
  std::string tag;
  StampRelation relation = StampRelation::ancestor;
};

/// A target with what the envelope has no place for.
struct PointedTarget {
  Target target;
  Description description;
  std::optional<Stamp> stamp;
};

struct Viewport {
  double width = 0;
  double height = 0;
};

/// What an Annotation is about, as it was at the moment of pointing.
struct Subject {
  std::vector<PointedTarget> targets;
  std::optional<std::vector<Relationship>> relationships;
  std::string route;
  Viewport viewport;
  std::string revision;
};

// These are also the store's format: a field may be added, but none renamed or made required.
void describe(json::Object& object, Viewport& viewport);
void describe(json::Object& object, PointedTarget& pointed);
void describe(json::Object& object, Subject& subject);

/// Such as `button "Choose plan" in "Office" (3 of 3 alike)`, on one line and at most 200 bytes,
/// with page content in quotes.
std::string put_in_words(const Description& description);

} // namespace vi::annotation
