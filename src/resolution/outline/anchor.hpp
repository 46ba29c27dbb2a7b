#pragma once

#include "protocol/envelope.hpp"
#include "resolution/outline/outline.hpp"

namespace vi::resolution {

/// A run of words, with up to 40 characters on each side. White space is collapsed.
struct Words {
  std::string exact;
  std::string prefix;
  std::string suffix;
};

/// An Area's box, or the point that was clicked on a canvas, from the top left of its anchor's
/// element.
struct Offset {
  double x = 0;
  double y = 0;
  double width = 0;
  double height = 0;
};

/// A target, as a place in one outline. web/probe/target/anchor.ts mirrors this.
struct Anchor {
  annotation::TargetKind kind = annotation::TargetKind::element;
  /// The element; the one that holds all the words; or the one around an Area.
  std::int64_t node = 0;
  std::optional<Words> words;
  /// For an Area: the outermost elements in it.
  std::vector<std::int64_t> enclosed;
  std::optional<Offset> area;

  NodeIndex element() const {
    return static_cast<NodeIndex>(node);
  }
};

// These JSON forms are also the store's format.

inline void describe(json::Object& object, Words& words) {
  object.field("exact", words.exact);
  object.field("prefix", words.prefix);
  object.field("suffix", words.suffix);
}

inline void describe(json::Object& object, Offset& offset) {
  object.field("x", offset.x);
  object.field("y", offset.y);
  object.field("width", offset.width);
  object.field("height", offset.height);
}

inline void describe(json::Object& object, Anchor& anchor) {
  object.field("kind", anchor.kind);
  object.field("node", anchor.node);
  object.field("words", anchor.words);
  object.defaulted("enclosed", anchor.enclosed);
  object.field("area", anchor.area);
}

} // namespace vi::resolution
