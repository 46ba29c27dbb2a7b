#include "provenance/places.hpp"

#include "markup/characters.hpp"
#include "provenance/class_search.hpp"
#include "provenance/tag_fit.hpp"
#include "provenance/tag_search.hpp"
#include "provenance/word_search.hpp"
#include "util/lists.hpp"
#include "util/text.hpp"

namespace vi::provenance {
namespace {

using annotation::Traits;

/// Words that are further than this from the start of their tag get a line of their own.
constexpr std::int64_t k_lines_at_start_of_tag = 2;

std::string in_kebab_case(std::string_view name) {
  std::string kebab;
  for (const char byte : name) {
    kebab +=
        byte >= 'A' && byte <= 'Z' && !kebab.empty() ? std::string{'-', byte} : std::string{byte};
  }
  return util::to_lower(kebab);
}

/// How many tags in the project have that name. A story is no use of a component.
std::int64_t count_uses(const SourceFiles& project, std::string_view name) {
  auto tags = tags_named(project, name);
  if (const auto kebab = in_kebab_case(name); kebab != name && kebab.find('-') != kebab.npos) {
    std::ranges::copy(tags_named(project, kebab), std::back_inserter(tags));
  }
  return std::ranges::count_if(
      tags, [](TagInFile one) { return one.file->path().find(".stories.") == std::string::npos; });
}

/// Whether a tag has content other than what its own component is given.
bool has_own_content(const WrittenTag& tag) {
  const auto content = without_spaces(std::string(tag.content));
  return !content.empty() &&
         !markup::is_one_of(content, {"{children}", "{props.children}", "<slot/>", "<slot></slot>",
                                      "{@renderchildren()}", "{@renderchildren?.()}"});
}

/// Whether a tag's content is just one of the props that `use` gives, as `{title}` is.
bool shows_prop_of(const WrittenTag& tag, const WrittenTag& use) {
  const auto content = without_spaces(std::string(tag.content));
  return std::ranges::any_of(use.attributes, [&](const WrittenAttribute& attribute) {
    const auto prop = "{" + std::string(attribute.name.substr(attribute.name.find(':') + 1)) + "}";
    return content == prop || content == "{" + prop + "}";
  });
}

/// The last part of the key by which a tag asks for its words: `home` for `t('nav.home')` and for
/// `'nav.home' | translate`. It is empty if the tag has none.
std::string_view translation_key_of(const WrittenTag& tag) {
  const auto content = tag.content.substr(0, tag.content.find('<', 1));
  const auto begin = std::min(content.find_first_of("'\""), content.size());
  const auto key = content.substr(0, content.find_first_of("'\"", begin + 1)).substr(begin);
  return key.empty() ? key : key.substr(key.find_last_of(".:'\"") + 1);
}

/// Whether what makes the target particular comes from `use` rather than from `inner`, a tag in the
/// component that is used there.
bool is_decided_by_use(TagInFile inner, const WrittenTag& use, std::int64_t use_count) {
  const bool takes_props = inner.tag->is_open || (use_count > 1 && is_outermost(inner));
  const bool gives_something =
      !use.content.empty() || use.is_open ||
      std::ranges::any_of(use.attributes, [](const WrittenAttribute& attribute) {
        return !markup::is_one_of(attribute.name, {"class", "className", "key", ":key"});
      });
  return shows_prop_of(*inner.tag, use) ||
         (takes_props && (gives_something || !has_own_content(*inner.tag)));
}

/// Whether the element's words are all that it says, as a button's are and a card's are not.
bool is_named_by_its_words(const Traits& traits) {
  return !traits.text.empty() || traits.lineage.empty() || traits.lineage.front().text.empty() ||
         traits.lineage.front().text == traits.words;
}

/// How much of what a component's tag spells out is shown in or near the element.
int count_shown_values(const WrittenTag& use, const Traits& traits) {
  const auto is_shown = [&](std::string_view value) {
    const auto is_class = [&](std::string_view name) {
      return name.ends_with(value);
    };
    return !value.empty() &&
           (util::contains(traits.near_words, value) ||
            std::ranges::count(traits.attributes, value, &annotation::Attribute::value) > 0 ||
            std::ranges::any_of(traits.classes, is_class));
  };
  return (holds_words(use, traits.words) ? 3 : 0) +
         static_cast<int>(
             std::ranges::count_if(use.attributes, is_shown, &WrittenAttribute::value));
}

/// Words that no tag spells out lead, since a tag that takes them from data may make other elements
/// too.
void add_words(annotation::SourceContext& context, FoundWords found, const Traits& traits) {
  if (found.places.size() == 1 && found.is_supported && is_named_by_its_words(traits)) {
    context.are_words_particular = true;
  }
  context.words_at = util::unless_empty(std::move(found.places));
}

} // namespace

std::optional<JudgedUse> search_use(const SourceFiles& project, TagInFile own,
                                    const Traits& traits) {
  const auto name = own.file->stem();
  const auto uses = !name.empty() && name.front() >= 'A' && name.front() <= 'Z'
                        ? tags_named(project, name)
                        : std::vector<TagInFile>();
  std::vector<int> fits;
  std::ranges::transform(uses, std::back_inserter(fits),
                         [&](TagInFile use) { return count_shown_values(*use.tag, traits); });
  const auto best = std::ranges::max_element(fits);
  if (best == fits.end() || std::ranges::count(fits, *best) > 1) {
    return std::nullopt;
  }
  return JudgedUse{uses[best - fits.begin()]};
}

void add_places(annotation::SourceContext& context, const SourceFiles& project, TagInFile own,
                const std::vector<JudgedUse>& uses, const Traits& traits) {
  using annotation::Confidence;
  std::vector tags{own};
  std::vector files{own.file};
  std::vector<annotation::UsedAt> used_at;
  // The index among `tags` of the one that is particular to the target.
  std::size_t particular = 0;
  for (const auto& [written, is_certain] : uses) {
    const auto count = count_uses(project, written.tag->name);
    if (particular + 1 == tags.size() && is_decided_by_use(tags.back(), *written.tag, count)) {
      ++particular;
    }
    tags.push_back(written);
    files.push_back(written.file);
    auto [file, line, column] = written.place();
    used_at.push_back({std::move(file), line, column, std::string(written.tag->name),
                       is_certain ? Confidence::exact : Confidence::inferred,
                       count > 0 ? std::optional(count) : std::nullopt});
  }
  const auto with_words = std::ranges::find_if(
      tags, [&](TagInFile written) { return holds_words(*written.tag, traits.words); });
  if (with_words == tags.end()) {
    const auto key = translation_key_of(*tags[particular].tag);
    add_words(context, search_words(project, traits, files, key), traits);
  } else if (is_named_by_its_words(traits)) {
    particular = static_cast<std::size_t>(with_words - tags.begin());
    auto place = with_words->file->place_of(words_in(*with_words->tag, traits.words));
    if (place.line > with_words->tag->position.line + k_lines_at_start_of_tag) {
      context.words_at = {std::move(place)};
    }
  }
  if (particular > 0) {
    used_at[particular - 1].is_particular = true;
  }
  context.used_at = util::unless_empty(std::move(used_at));

  // A use gives classes only to the outermost element of its component.
  const auto keeps_its_classes = std::ranges::find_if(
      tags, [](TagInFile written) { return !written.tag->is_open && !is_outermost(written); });
  tags.erase(keeps_its_classes == tags.end() ? tags.end() : std::next(keeps_its_classes),
             tags.end());
  std::ranges::reverse(tags);
  context.classes = util::unless_empty(search_classes(project, tags, traits.classes));
}

} // namespace vi::provenance
