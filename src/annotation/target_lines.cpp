#include "annotation/target_lines.hpp"

#include "util/text.hpp"

#include "annotation/source_context.hpp"
#include "util/lists.hpp"
#include <fmt/core.h>

namespace vi::annotation {
namespace {

constexpr std::size_t k_max_selector_bytes = 160;
constexpr std::size_t k_max_context_bytes = 30;
constexpr std::size_t k_max_name_bytes = 32;
constexpr std::size_t k_max_key_bytes = 40;
/// A chain is cut after the name that passes this.
constexpr std::size_t k_chain_bytes = 64;

std::optional<Doubt> doubt_about(const PointedTarget& pointed) {
  return pointed.source_context ? pointed.source_context->doubt : std::nullopt;
}

bool is_part_of_picture(const PointedTarget& pointed) {
  return pointed.target.kind == TargetKind::region && pointed.description.spot &&
         pointed.enclosed_count.value_or(0) == 0;
}

std::string_view reason_for_inference(const PointedTarget& pointed) {
  const bool is_area = pointed.target.kind == TargetKind::region;
  const bool is_inside = pointed.stamp && pointed.stamp->relation == StampRelation::ancestor;
  if (doubt_about(pointed) == Doubt::file_only) {
    return "the line is not known";
  }
  if (doubt_about(pointed) == Doubt::changed) {
    return "unchecked, as the source had changed";
  }
  const auto& source = pointed.target.source_provenance;
  if (doubt_about(pointed) == Doubt::searched && !is_area && !is_inside) {
    return source && source->adapter == k_search_adapter ? "the likeliest tag in the project"
                                                         : "the likeliest tag in this file";
  }
  if (doubt_about(pointed)) {
    return "the likeliest tag around it";
  }
  if (is_area) {
    return "the element around it";
  }
  if (source && source->adapter == "markdown") {
    return "in this block";
  }
  if (pointed.source_context) {
    return "drawn somewhere inside this tag";
  }
  if (pointed.stamp && pointed.stamp->relation == StampRelation::copy) {
    return "made by a script from this tag";
  }
  return pointed.path ? "inside this element" : "made by a script inside this element";
}

template <class Place>
std::string words_for_place(const Place& place) {
  // Editors count columns from 1.
  return fmt::format("{}:{}:{}", util::one_line(place.file), place.line, place.column + 1);
}

std::string_view preposition_for(Tense tense) {
  return tense == Tense::past ? ", before the edit at " : " at ";
}

/// Where the target's own tag is. The target has a Source Provenance.
std::string own_place(const PointedTarget& pointed, Tense tense) {
  const auto& source = pointed.target.source_provenance.value();
  const auto place = doubt_about(pointed) == Doubt::file_only
                         ? " in " + util::one_line(source.file)
                         : std::string(preposition_for(tense)) + words_for_place(source);
  if (pointed.target.provenance_confidence == Confidence::exact) {
    return tense == Tense::past ? place : place + " (exact)";
  }
  return fmt::format("{} (inferred: {})", place, reason_for_inference(pointed));
}

std::string name_of(const UsedAt& use) {
  return util::quote(use.component, k_max_name_bytes);
}

/// The count is of the tags with the component's name, which another component may have too.
std::string sharing_of(const UsedAt& use) {
  return use.use_count > 1 ? fmt::format(", shared by about {} uses", *use.use_count) : "";
}

/// Where the particular one of the target's tags is: its own, or a use.
std::string tag_place(const PointedTarget& pointed, Tense tense) {
  const auto* use =
      pointed.source_context ? particular_use(pointed.source_context->used_at) : nullptr;
  if (use == nullptr) {
    return own_place(pointed, tense);
  }
  const bool is_exact =
      use->confidence == Confidence::exact && pointed.target.kind != TargetKind::region;
  const auto* confidence = !is_exact ? " (inferred)" : tense == Tense::past ? "" : " (exact)";
  return fmt::format("{}{}{}, where {} is used", preposition_for(tense), words_for_place(*use),
                     confidence, name_of(*use));
}

/// The place of the target's words, if that leads.
const SourcePlace* leading_words(const PointedTarget& pointed) {
  const auto& context = pointed.source_context;
  const bool leads =
      context && context->are_words_particular == true && pointed.target.kind != TargetKind::region;
  return leads && context->words_at ? context->words_at->data() : nullptr;
}

std::string source_of(const PointedTarget& pointed, Tense tense) {
  if (!pointed.target.source_provenance) {
    // A part of an image has no source but its pixels.
    return is_part_of_picture(pointed) ? "" : ", source unavailable";
  }
  const auto* words = leading_words(pointed);
  return words == nullptr
             ? tag_place(pointed, tense)
             : fmt::format(" with its words{}{} (inferred), shown{}", preposition_for(tense),
                           words_for_place(*words), tag_place(pointed, tense));
}

std::string list_of(std::span<const SourcePlace> places) {
  std::vector<std::string> names;
  std::ranges::transform(places, std::back_inserter(names), words_for_place<SourcePlace>);
  return util::join(names, " or ");
}

std::string tie_line(const SourceContext& context, Tense tense) {
  const auto named = util::items_of(context.ties);
  const auto more = context.tie_count.value_or(0) - std::ssize(named);
  return named.empty()
             ? ""
             : fmt::format("  a tie: its tag may as well be{}{}{}\n", preposition_for(tense),
                           list_of(named), more > 0 ? fmt::format(", or {} more", more) : "");
}

std::string words_line(const SourceContext& context, Tense tense) {
  const auto places = util::items_of(context.words_at);
  return places.empty() ? ""
                        : fmt::format("  its words {}{}{} (inferred{})\n",
                                      tense == Tense::past ? "were" : "are", preposition_for(tense),
                                      list_of(places), places.size() > 1 ? ": a tie" : "");
}

/// Names the library component that drew the target. Otherwise the agent would look at the source
/// line for a tag that is not there.
std::string library_line(const PointedTarget& pointed) {
  if (!pointed.source_context || !pointed.source_context->drawn_by) {
    return "";
  }
  return fmt::format("  {}drawn by a library's component {}, used there\n",
                     doubt_about(pointed) ? "probably " : "",
                     util::quote(*pointed.source_context->drawn_by, k_max_name_bytes));
}

std::string quoted_end(const std::string& text) {
  return util::quote(util::shorten_start(text, k_max_context_bytes), k_max_context_bytes + 2);
}

/// What tells these words from the same ones elsewhere, and where a long run of them ends.
std::string context_line(const TextEvidence& words) {
  std::vector<std::string> parts;
  if (words.prefix && !words.prefix->empty()) {
    parts.push_back("after " + quoted_end(*words.prefix));
  }
  if (words.exact_text && words.exact_text->size() > k_max_words_bytes) {
    parts.push_back("ending " + quoted_end(*words.exact_text));
  }
  if (words.suffix && !words.suffix->empty()) {
    parts.push_back("before " + util::quote(*words.suffix, k_max_context_bytes));
  }
  return parts.empty() ? "" : fmt::format("  only these words, {}\n", util::join(parts, ", "));
}

std::string selector_line(const PointedTarget& pointed) {
  const auto& selectors = pointed.target.rendered_grounding.selectors;
  if (!selectors || selectors->empty() || selectors->front().size() > k_max_selector_bytes) {
    return "";
  }
  auto line = "  selector " + util::quote(selectors->front(), 2 * k_max_selector_bytes);
  const auto path = pointed.path.value_or(std::vector<PathStep>());
  for (auto step = path.rbegin(); step != path.rend(); ++step) {
    line += fmt::format(" in {} {}", step->into == Inside::frame ? "frame" : "shadow root of",
                        util::quote(step->selector, k_max_selector_bytes));
  }
  return line + "\n";
}

std::string enclosed_line(const Enclosed& enclosed) {
  auto description = enclosed.description;
  description.within.reset();
  const auto& source = enclosed.source;
  return fmt::format("  {}{}\n", put_in_words(description),
                     source ? " at " + place_of(*source) : "");
}

} // namespace

std::string place_of(const SourceProvenance& source) {
  return words_for_place(source);
}

std::string target_lines(const PointedTarget& pointed, Tense tense) {
  const auto& grounding = pointed.target.rendered_grounding;
  auto text = put_in_words(pointed.description) + source_of(pointed, tense) + "\n";
  if (pointed.target.kind == TargetKind::text_range && grounding.text_evidence) {
    text += context_line(*grounding.text_evidence);
  } else if (pointed.target.kind == TargetKind::region && !is_part_of_picture(pointed)) {
    const auto& box = grounding.bounding_box;
    const auto count = static_cast<std::size_t>(pointed.enclosed_count.value_or(0));
    text += fmt::format("  {:.0f}x{:.0f} at {:.0f},{:.0f} on the page, enclosing {}\n", box.width,
                        box.height, box.x + box.scroll_x.value_or(0),
                        box.y + box.scroll_y.value_or(0), util::count_of(count, "element"));
  }
  return text;
}

std::vector<std::string> place_lines(const PointedTarget& pointed, Tense tense) {
  if (!pointed.source_context) {
    return {};
  }
  const auto& context = *pointed.source_context;
  const auto uses = util::items_of(context.used_at);
  const auto* particular = particular_use(context.used_at);
  std::vector<std::string> lines;
  if (particular != nullptr) {
    lines.push_back(fmt::format("  its own tag {}{}, in {}{}\n",
                                tense == Tense::past ? "was" : "is", own_place(pointed, tense),
                                name_of(uses.front()), sharing_of(uses.front())));
  }
  lines.insert(lines.end(), {tie_line(context, tense), library_line(pointed),
                             leading_words(pointed) == nullptr ? words_line(context, tense) : ""});
  // The uses as far as the particular one, and the next if it tells this element from others.
  const auto count = particular == nullptr ? 0 : particular - uses.data() + 1;
  for (std::ptrdiff_t at = 0; at < std::min(count + 1, std::ssize(uses)); ++at) {
    const auto& use = uses[at];
    if (at + 1 != count && (at != count || count == 0 || use.use_count > 1)) {
      const bool is_sharing_said = at == 0 && particular != nullptr;
      lines.push_back(fmt::format(
          "  {}{} {} used{}{}{}\n", name_of(use),
          is_sharing_said || use.use_count <= 1 ? "" : sharing_of(use) + ",",
          tense == Tense::past ? "was" : "is", preposition_for(tense), words_for_place(use),
          use.confidence == Confidence::exact ? "" : " (inferred)"));
    }
  }
  return lines;
}

std::string component_line(const PointedTarget& pointed) {
  const auto& source = pointed.target.source_provenance;
  if (!source || !pointed.source_context) {
    return "";
  }
  const auto& context = *pointed.source_context;
  std::vector<std::string> parts;
  if (source->component) {
    auto names = "component " + util::quote(*source->component, k_max_name_bytes);
    for (const auto& name : context.chain.value_or(std::vector<std::string>())) {
      if (names.size() > k_chain_bytes) {
        names += " in …";
        break;
      }
      names += " in " + util::quote(name, k_max_name_bytes);
    }
    parts.push_back(std::move(names));
  }
  if (context.key && context.key != pointed.description.key) {
    parts.push_back("list key " + util::quote(*context.key, k_max_key_bytes));
  }
  return parts.empty() ? "" : fmt::format("  {}\n", util::join(parts, ", "));
}

std::vector<std::string> target_details(const PointedTarget& pointed) {
  if (pointed.target.kind != TargetKind::region) {
    return {selector_line(pointed)};
  }
  std::vector<std::string> details;
  for (const auto& enclosed : pointed.encloses.value_or(std::vector<Enclosed>())) {
    details.push_back(enclosed_line(enclosed));
  }
  return details;
}

} // namespace vi::annotation
