#include "provenance/stamp_judgement.hpp"

#include "markup/characters.hpp"
#include "protocol/limits.hpp"
#include "provenance/tag_fit.hpp"
#include "provenance/tag_search.hpp"
#include "util/lists.hpp"

namespace vi::provenance {
namespace {

using annotation::Stamp;
using annotation::StampRelation;
using annotation::Traits;
using Tags = std::vector<TagInFile>;

Tags tags_for(const SourceFile& file, std::string_view name) {
  Tags tags;
  for (const auto& tag : file.tags()) {
    if (has_name(tag, name)) {
      tags.push_back({&file, &tag});
    }
  }
  return tags;
}

template <class Test>
Tags those_that(Tags tags, const Test& test) {
  std::erase_if(tags, [&](TagInFile written) { return !test(written); });
  return tags;
}

Tags at_position(Tags tags, markup::Position position) {
  return those_that(std::move(tags), [&](TagInFile one) { return one.tag->position == position; });
}

/// Astro gives the position of the first thing in an element, or of the name of an empty one.
Tags at_astro_position(Tags tags, markup::Position claimed, const Traits& traits) {
  const bool is_empty = traits.inner.empty() && traits.text.empty();
  return those_that(std::move(tags), [&](TagInFile one) {
    const auto is_within = [&](std::string_view part) {
      const auto place = one.file->place_of(part);
      const auto end = one.file->place_of(part.substr(part.size()));
      const auto at = std::pair(claimed.line, claimed.column);
      return std::pair(place.line, place.column) <= at && at <= std::pair(end.line, end.column);
    };
    const auto& tag = *one.tag;
    const auto lead_in = markup::skip_spaces(tag.content, 0) + 2;
    return tag.content.empty() ? is_empty && is_within(tag.start.substr(0, 2))
                               : is_within(tag.content.substr(0, lead_in));
  });
}

bool has_written_values(const WrittenTag& tag, std::span<const annotation::Attribute> attributes) {
  // A dev server rewrites the address of an image.
  return std::ranges::none_of(attributes, [&](const annotation::Attribute& attribute) {
    return attribute.name != "src" && value_fits(tag, attribute) == false;
  });
}

/// Whether a component's tag in a Vue template gives it these props, and no other literal ones.
bool gives_props(TagInFile written, std::span<const annotation::Attribute> props) {
  const auto& tag = *written.tag;
  const auto is_given = [&](const WrittenAttribute& attribute) {
    const bool is_prop = attribute.is_literal && markup::is_letter(attribute.name.front()) &&
                         !attribute.name.starts_with("v-") &&
                         !markup::is_one_of(attribute.name, {"class", "style", "ref", "key"});
    return !is_prop || props.size() >= annotation::k_max_attributes ||
           std::ranges::count(props, attribute.name, &annotation::Attribute::name) > 0;
  };
  const auto is_written = [&](const annotation::Attribute& prop) {
    return tag.is_open || is_outermost(written) ||
           tag.start.find(prop.name) != std::string_view::npos ||
           tag.start.find("v-model") != std::string_view::npos;
  };
  return std::ranges::all_of(tag.attributes, is_given) && std::ranges::all_of(props, is_written) &&
         has_written_values(tag, props);
}

/// Vue names only the file, so its tag is certain when every other there is ruled out.
Judgement by_elimination(const Tags& tags, const Traits& traits) {
  const auto left = those_that(tags, [&](TagInFile one) {
    return has_written_values(*one.tag, traits.attributes) && fits_place(one, traits.lineage);
  });
  return {likeliest(left.empty() ? tags : left, traits), left.size() == 1};
}

} // namespace

Judgement judge_stamp(const Stamp& stamp, const SourceFile& file) {
  const auto traits = stamp.traits.value_or(Traits());
  if (stamp.relation == StampRelation::usage && stamp.line < 1) {
    const auto uses = util::items_of(stamp.uses);
    return uses.empty() ? Judgement{tags_for(file, stamp.tag)} : judge_use(uses[0], traits, file);
  }
  // A component does as it likes with what its tag gives it.
  const bool shows_its_tag = stamp.traits && (stamp.relation == StampRelation::own ||
                                              stamp.relation == StampRelation::file);
  const auto tags = those_that(tags_for(file, stamp.tag), [&](TagInFile one) {
    return !shows_its_tag || shows_what_is_written(*one.tag, traits);
  });
  const markup::Position claimed{stamp.line, stamp.column};
  if (stamp.relation != StampRelation::file) {
    const auto there = stamp.adapter == "astro" ? at_astro_position(tags, claimed, traits)
                                                : at_position(tags, claimed);
    if (there.size() == 1) {
      return {there, true};
    }
  } else if (stamp.adapter == "vue" && stamp.traits) {
    return by_elimination(tags, traits);
  }
  return {shows_its_tag ? likeliest(tags, traits) : tags};
}

Judgement judge_use(const annotation::Use& use, const Traits& traits, const SourceFile& file) {
  auto tags = tags_for(file, use.tag);
  if (use.line >= 1) {
    auto there = at_position(tags, {use.line, use.column});
    return there.empty() ? Judgement{tags} : Judgement{there, true};
  }
  const auto up = static_cast<std::size_t>(use.up.value_or(annotation::k_max_lineage));
  const auto lineage = std::span(traits.lineage).subspan(std::min(up, traits.lineage.size()));
  tags = those_that(std::move(tags), [&](TagInFile one) {
    return (!use.props || gives_props(one, *use.props)) && fits_place(one, lineage);
  });
  // A component need not show its slot, so text rules a tag out only if another's is shown.
  const auto shown = lineage.empty() ? "" : without_spaces(lineage.front().text);
  const auto is_shown = [&](TagInFile one) {
    return !one.tag->text.empty() && shown.find(one.tag->text) != std::string::npos;
  };
  if (std::ranges::any_of(tags, is_shown)) {
    std::erase_if(tags, [&](TagInFile one) { return !one.tag->text.empty() && !is_shown(one); });
  }
  const auto fit_of = [&](TagInFile one) {
    return std::pair(is_shown(one) ? one.tag->text.size() : 0, likeness_of_wrappers(one, traits));
  };
  if (tags.size() > 1) {
    const auto best = fit_of(std::ranges::max(tags, {}, fit_of));
    return {those_that(tags, [&](TagInFile one) { return fit_of(one) == best; })};
  }
  return {tags, tags.size() == 1};
}

} // namespace vi::provenance
