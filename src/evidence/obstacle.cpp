#include "evidence/obstacle.hpp"

#include "util/text.hpp"
#include "util/utf8.hpp"

#include <algorithm>

namespace vi::evidence {
namespace {

using resolution::Anchor;
using resolution::Node;
using resolution::NodeIndex;
using resolution::Outcome;
using resolution::Outline;

constexpr std::size_t k_max_error_bytes = 300;
constexpr std::array<std::string_view, 5> k_sign_in_words{"sign in", "sign-in", "log in", "log-in",
                                                          "login"};

bool is_error_overlay(const Node& node) {
  // Vite's, webpack's and Next's.
  return node.tag == "vite-error-overlay" ||
         attribute_of(node, "id") == "webpack-dev-server-client-overlay" ||
         (node.rendered && attribute_of(node, "data-nextjs-dialog"));
}

/// A compiler draws a frame around the faulty lines, which means nothing on a single line.
std::string without_box_drawing(std::string_view text) {
  constexpr char32_t first = 0x2500;
  constexpr char32_t last = 0x257f;
  std::string words;
  while (!text.empty()) {
    const auto character = util::first_utf8_character(text);
    const bool is_drawn = character.code_point >= first && character.code_point <= last;
    if (!is_drawn && !(text.starts_with(' ') && words.ends_with(' '))) {
      words += text.substr(0, character.length);
    }
    text.remove_prefix(character.length);
  }
  return words;
}

/// Vite's report ends with its own call stack, which is of no use in mending the app.
std::string words_before_stack(const Outline& outline, NodeIndex overlay) {
  auto words = text_of(outline, overlay);
  for (auto node = overlay; node < outline[overlay].end; ++node) {
    const bool is_stack = attribute_of(outline[node], "class") == "stack";
    if (const auto stack = is_stack ? text_of(outline, node) : ""; !stack.empty()) {
      return std::string(util::trim(std::string_view(words).substr(0, words.find(stack))));
    }
  }
  return words;
}

/// The words of the report that a dev server has put over the page, if it has.
std::optional<std::string> error_in(const Outline& outline) {
  for (NodeIndex node = 0; node < outline.size(); ++node) {
    if (is_error_overlay(outline[node])) {
      return without_box_drawing(words_before_stack(outline, node));
    }
  }
  return std::nullopt;
}

bool has_password_field(const Outline& outline) {
  return std::ranges::any_of(outline.nodes, [](const Node& node) {
    return node.rendered && node.tag == "input" && attribute_of(node, "type") == "password";
  });
}

bool speaks_of_sign_in(const Outline& outline) {
  return std::ranges::any_of(outline.nodes, [](const Node& node) {
    const auto text = node.rendered ? util::to_lower(node.text) : "";
    return std::ranges::any_of(k_sign_in_words, [&](std::string_view words) {
      return text.find(words) != std::string::npos;
    });
  });
}

/// An Area's own element is only what lies around it, which may be the whole page.
bool is_part_of(const Outline& outline, const Anchor& target, NodeIndex node) {
  if (target.kind != annotation::TargetKind::region) {
    return holds(outline, target.element(), node);
  }
  return std::ranges::any_of(target.enclosed, [&](std::int64_t enclosed) {
    return holds(outline, static_cast<NodeIndex>(enclosed), node);
  });
}

/// Whether under a third of the page's other words are surely still shown.
bool is_mostly_gone(const Outline& meant, const Outline& now, const resolution::Mapping& mapping,
                    const Anchor& target) {
  std::size_t worded = 0;
  std::size_t kept = 0;
  for (NodeIndex node = 0; node < meant.size(); ++node) {
    if (meant[node].rendered && !util::trim(meant[node].text).empty() &&
        !is_part_of(meant, target, node)) {
      const auto fate = mapping.fate_of(node);
      ++worded;
      kept += fate.outcome == Outcome::matched && now[fate.node].rendered ? 1 : 0;
    }
  }
  return 3 * kept < worded;
}

std::string_view what_was_met(Obstacle obstacle) {
  switch (obstacle) {
  case Obstacle::error:
    return "shows the dev server's report of an error";
  case Obstacle::sign_in:
    return "seems to show a sign-in page";
  case Obstacle::other_route:
    return "goes on to another route, as it might for a sign-in";
  case Obstacle::other_page:
    return "shows little of the page that was pointed at, and may have failed to draw it";
  case Obstacle::failed_request:
    return "lacks the target, but one of its requests failed, which may be why";
  case Obstacle::other_state:
    break;
  }
  return "does not load in the state that was pointed at, such as an open dialog or a scrolled "
         "list";
}

} // namespace

bool asks_for_sign_in(const Outline& meant, const Outline& now) {
  return (has_password_field(now) && !has_password_field(meant)) ||
         (speaks_of_sign_in(now) && !speaks_of_sign_in(meant));
}

std::optional<Obstacle> obstacle_to(const Outline& meant, const Outline& now,
                                    const resolution::Mapping& mapping, const Anchor& target,
                                    Outcome outcome) {
  if (error_in(now) && !error_in(meant)) {
    return Obstacle::error;
  }
  if (outcome == Outcome::matched) {
    return std::nullopt;
  }
  const bool is_gone = is_mostly_gone(meant, now, mapping, target);
  // Words alone may be just what was asked for, as on a new button.
  const bool has_new_field = has_password_field(now) && !has_password_field(meant);
  if (has_new_field || (is_gone && asks_for_sign_in(meant, now))) {
    return Obstacle::sign_in;
  }
  // Every word of a page may be rewritten, but then its elements are still there.
  const bool has_shrunk = 2 * now.size() < meant.size();
  if (is_gone && (outcome == Outcome::deleted || has_shrunk)) {
    return Obstacle::other_page;
  }
  return std::nullopt;
}

std::string reason_for(Obstacle obstacle, Viewer viewer, const Outline* shown) {
  const auto* who = viewer == Viewer::tab ? "In the tab, the app " : "The app ";
  const bool may_be_sign_in = obstacle == Obstacle::sign_in || obstacle == Obstacle::other_route;
  if (may_be_sign_in && viewer == Viewer::headless) {
    who = "To the headless browser, which is not signed in, the app ";
  }
  const auto reason = who + std::string(what_was_met(obstacle));
  if (obstacle != Obstacle::error) {
    return reason + ". It is looked for when it is on the stage again.";
  }
  const auto error = shown == nullptr ? "" : error_in(*shown).value_or("");
  return reason + (error.empty() ? "." : ": " + util::quote(error, k_max_error_bytes));
}

} // namespace vi::evidence
