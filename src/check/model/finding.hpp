#pragma once

// web/protocol/check.ts mirrors this.

#include "protocol/envelope.hpp"
#include "protocol/shared.hpp"

namespace vi::check {

/// Among findings of one severity, the earlier code ranks higher.
enum class Code {
  blank,
  script_error,
  horizontal_scroll,
  cut_off,
  overlap,
  overflow,
  card_size,
  bleed_size,
  qr,
  broken_asset,
  safe_area,
  image_ppi,
  wrapping,
  contrast,
  min_type,
  emoji,
};

constexpr auto names_of(Code /*unused*/) {
  return std::array{"blank",    "script-error", "horizontal-scroll", "cut-off",
                    "overlap",  "overflow",     "card-size",         "bleed-size",
                    "qr",       "broken-asset", "safe-area",         "image-ppi",
                    "wrapping", "contrast",     "min-type",          "emoji"};
}

enum class Severity { error, warning, info };

constexpr auto names_of(Severity /*unused*/) {
  return std::array{"error", "warning", "info"};
}

/// Where something was seen: a viewport, a card or a slide. Numbers are from 1.
struct View {
  std::optional<std::string> viewport;
  std::optional<std::int64_t> card;
  std::optional<std::int64_t> slide;

  bool operator==(const View&) const = default;
};

/// Where the element, or for a script error the script, is written.
struct Source {
  /// Relative to the project.
  std::string file;
  std::int64_t line = 1;
  std::int64_t column = 0;
  annotation::Confidence confidence = annotation::Confidence::inferred;
  /// In an app, where the element's components are used.
  std::optional<std::vector<annotation::UsedAt>> used_at;
};

struct Finding {
  Code check = Code::blank;
  Severity severity = Severity::error;
  /// What is wrong, on one line, with page content in quotes.
  std::string message;
  /// A valid CSS selector: `html` for a finding that belongs to no element.
  std::string selector;
  std::optional<std::string> other_selector;
  /// The element's tag and first words, by which it is known after an edit. Page content.
  std::string words;
  /// Only for the surface: what tells the element from its look-alikes, in the probe's own form.
  std::optional<std::string> identity;
  std::optional<Source> source;
  View view;
  /// The other viewports that show the same finding.
  std::vector<std::string> also_at;
  /// For a page: the least and the greatest width, at and between which the finding was seen.
  std::optional<std::vector<std::int64_t>> widths;
  /// How many more elements have the same fault for the same reason.
  std::int64_t repeats = 0;
};

/// A view's fields go straight into the enclosing object.
inline void describe(json::Object& object, View& view) {
  object.field("viewport", view.viewport);
  object.field("card", view.card);
  object.field("slide", view.slide);
}

} // namespace vi::check
