#include "annotation/turn_lines.hpp"

#include "annotation/target_lines.hpp"
#include "util/text.hpp"

#include <fmt/core.h>

#include "util/lists.hpp"
#include <algorithm>

namespace vi::annotation {
namespace {

using Lines = std::vector<std::string>;

constexpr std::size_t k_most_named = 6;
constexpr std::size_t k_most_unsure = 12;
constexpr std::size_t k_max_word_bytes = 40;
constexpr std::size_t k_max_route_bytes = 80;

std::string name_touched(const Enclosed& touched) {
  return put_in_words(touched.description) +
         (touched.source ? " at " + place_of(*touched.source) : "");
}

std::string list_touched(const std::vector<Enclosed>& touches) {
  Lines names;
  for (const auto& touched : touches) {
    if (names.size() == k_most_named) {
      names.push_back(fmt::format("and {} more", touches.size() - k_most_named));
      break;
    }
    names.push_back(name_touched(touched));
  }
  return util::join(names, "; ");
}

std::string end_of_arrow(const std::optional<Enclosed>& end) {
  return end ? name_touched(*end) : "an empty place";
}

std::string words_for_shape(const Stroke& stroke) {
  const auto touched = list_touched(stroke.touches);
  switch (stroke.shape) {
  case Shape::arrow:
    return fmt::format("an arrow from {} to {}", end_of_arrow(stroke.from),
                       end_of_arrow(stroke.to));
  case Shape::loop:
    return "a loop around " + (touched.empty() ? "no whole element" : touched);
  case Shape::cross_out:
    return touched.empty() ? "a stroke" : "a stroke that crosses out " + touched;
  case Shape::stroke:
    break;
  }
  return touched.empty() ? "a stroke" : "a stroke over " + touched;
}

std::string speech_line(const Speech& speech) {
  Lines words;
  for (const auto& word : speech.unsure) {
    if (words.size() < k_most_unsure) {
      words.push_back(util::quote(word, k_max_word_bytes));
    }
  }
  return "The note was dictated. A [1] in it is where the person pointed at Target 1, and "
         "[shot 1] or [stroke 1] where they made that. At [unfinished] speech is missing, and "
         "the words just before it may be a guess." +
         (words.empty() ? "" : " Perhaps misheard: " + util::join(words, ", ") + ".");
}

void add_steps(Lines& lines, const Turn& turn, std::int64_t recording, std::int64_t after_frame) {
  for (const auto& step : turn.steps) {
    if (step.recording == recording && step.after_frame == after_frame) {
      lines.push_back("    then " + put_in_words(step));
    }
  }
}

void add_frame(Lines& lines, const Turn& turn, const Shot& frame, std::int64_t recording) {
  if (frame.number == 1) {
    lines.push_back(fmt::format("Recording {}, of the person using the page:", recording));
    add_steps(lines, turn, recording, 0);
  }
  const auto route = frame.number == 1 ? " on " + util::quote(frame.route, k_max_route_bytes) : "";
  lines.push_back(fmt::format("  frame {} at {:.1f} s{}", frame.number,
                              static_cast<double>(frame.elapsed_ms.value_or(0)) / 1000, route));
  add_steps(lines, turn, recording, frame.number);
}

Lines lines_of(const Turn& turn) {
  Lines lines;
  if (turn.speech) {
    lines.push_back(speech_line(*turn.speech));
  }
  for (const auto& stroke : turn.strokes) {
    lines.push_back(fmt::format("Stroke {}: {}", stroke.number, put_in_words(stroke)));
  }
  for (const auto& shot : turn.shots) {
    if (shot.kind == ShotKind::viewport || shot.kind == ShotKind::element) {
      lines.push_back(fmt::format("Shot {}: {} on {}", shot.number,
                                  shot.of ? put_in_words(*shot.of) : "the viewport",
                                  util::quote(shot.route, k_max_route_bytes)));
    }
  }
  for (const auto& shot : turn.shots) {
    if (shot.recording) {
      add_frame(lines, turn, shot, *shot.recording);
    }
  }
  return lines;
}

} // namespace

std::string put_in_words(const Stroke& stroke) {
  const auto spots = util::items_of(stroke.spots);
  if (spots.empty()) {
    return words_for_shape(stroke);
  }
  const auto first = put_in_words(spots.front());
  const auto place =
      fmt::format("{} {}",
                  spots.size() > 1 ? fmt::format("from {} to {}", first, put_in_words(spots.back()))
                                   : "in " + first,
                  size_of_picture(spots.front()));
  if (stroke.touches.empty() && !stroke.from && !stroke.to) {
    constexpr std::array shapes{"a loop", "an arrow", "a stroke that crosses out", "a stroke"};
    return fmt::format("{} {}", shapes.at(static_cast<std::size_t>(stroke.shape)), place);
  }
  return fmt::format("{}, {}", words_for_shape(stroke), place);
}

std::string put_in_words(const Step& step) {
  const auto on = step.on ? put_in_words(*step.on) : "the page";
  const auto text = step.text ? util::quote(*step.text) : "a secret (not recorded)";
  switch (step.kind) {
  case StepKind::click:
    return "clicked " + on;
  case StepKind::type:
    return fmt::format("typed {} in {}", text, on);
  case StepKind::choose:
    return fmt::format("chose {} in {}", text, on);
  case StepKind::key:
    return fmt::format("pressed {} in {}", text, on);
  case StepKind::scroll:
    return "scrolled " + on;
  case StepKind::route:
    break;
  }
  return "the route became " + text;
}

std::string turn_lines(const Turn& turn, std::size_t max_bytes) {
  std::string text;
  for (const auto& line : lines_of(turn)) {
    if (text.size() + line.size() > max_bytes) {
      return text + "More strokes or steps: check_in with format json has them all.\n";
    }
    text += line + "\n";
  }
  return text;
}

} // namespace vi::annotation
