#include "provenance/tag_search.hpp"

#include "markup/characters.hpp"
#include "protocol/limits.hpp"
#include "provenance/tag_fit.hpp"
#include "provenance/word_search.hpp"
#include "util/lists.hpp"
#include "util/text.hpp"
#include <limits>

namespace vi::provenance {
namespace {

using annotation::Neighbour;
using annotation::Traits;

constexpr int k_weight_of_id = 10;
constexpr int k_weight_of_text = 8;
constexpr int k_weight_of_attribute = 3;
constexpr int k_weight_of_class = 2;
constexpr int k_weight_of_place = 4;
/// What it costs when the element lacks something that the tag spells out. A script may have
/// changed it, so that does not rule the tag out.
constexpr int k_cost_of_contradiction = 5;
constexpr int k_most_levels = 4;
/// A tag that is less like the element than this has only its name in common with it.
constexpr int k_least_likeness = 3;
/// An ancestor must have an id or classes in common with its tag.
constexpr int k_least_likeness_of_ancestor = 4;

bool is_frameworks_class(std::string_view name) {
  return name.starts_with("ng-") || name.starts_with("svelte-") || name.starts_with("astro-");
}

/// Whether an expression may give the element classes that the tag does not spell out.
bool may_add_classes(const WrittenTag& tag) {
  return tag.is_open || std::ranges::any_of(tag.attributes, [](const WrittenAttribute& attribute) {
           const bool is_plain = markup::is_one_of(attribute.name, {"class", "className"});
           return is_plain ? !attribute.is_literal
                           : util::to_lower(attribute.name).find("class") != std::string::npos ||
                                 attribute.name == "routerLinkActive";
         });
}

int likeness_of_names(const WrittenTag& tag, const std::optional<std::string>& id,
                      const std::vector<std::string>& classes, std::size_t limit) {
  int sum = 0;
  if (tag.id) {
    sum += tag.id == id ? k_weight_of_id : -k_weight_of_id;
  } else if (id) {
    sum += tag.start.find("id") != std::string_view::npos || tag.is_open ? 1 : -k_weight_of_class;
  }
  for (const auto& name : classes) {
    if (mentions(tag.start, name)) {
      sum += k_weight_of_class;
    } else if (!is_frameworks_class(name)) {
      sum += may_add_classes(tag) ? 0 : -k_weight_of_class;
    }
  }
  const auto is_missing = [&](std::string_view name) {
    return classes.size() < limit && !util::contains(classes, name);
  };
  return sum - k_cost_of_contradiction * int(std::ranges::count_if(tag.classes, is_missing));
}

int likeness_of_text(const WrittenTag& tag, const Traits& traits) {
  if (!tag.text.empty()) {
    return text_fits(tag, traits.text) ? k_weight_of_text : -k_weight_of_text;
  }
  if (traits.text.empty()) {
    return 0;
  }
  if (util::trim(tag.content).empty()) {
    return -k_weight_of_class;
  }
  // The words may be the argument of an expression, as in `{{ _("Save") }}`.
  return holds_words(tag, traits.words) ? k_weight_of_text - 1 : 1;
}

int likeness_of_attribute(const WrittenTag& tag, const annotation::Attribute& attribute) {
  if (const auto fits = value_fits(tag, attribute)) {
    // A dev server rewrites the address of an image.
    return *fits ? k_weight_of_attribute : (attribute.name == "src" ? 0 : -k_weight_of_attribute);
  }
  if (mentions(tag.start, attribute.value)) {
    return k_weight_of_attribute;
  }
  if (const auto* written = tag.find(attribute.name)) {
    const auto fixed = written->value.substr(0, markup::skip_to(written->value, 0, "<{&@$"));
    if (!attribute.value.starts_with(fixed)) {
      return -k_weight_of_class;
    }
    return fixed.size() > 1 ? 2 : 1;
  }
  return tag.is_open || tag.start.find(attribute.name) != std::string_view::npos ? 0 : -1;
}

int likeness_of_neighbour(const WrittenTag& tag, const Neighbour& element) {
  if (!has_name(tag, element.tag)) {
    return 0;
  }
  const int of_names =
      likeness_of_names(tag, element.id, element.classes, annotation::k_max_neighbour_classes);
  const auto text = without_spaces(element.text);
  const auto shared = std::min({tag.text.size(), text.size(), std::size_t{24}});
  const int of_text = text.compare(0, shared, tag.text, 0, shared) == 0 ? 3 : -3;
  return 1 + std::clamp(of_names, -k_cost_of_contradiction, k_cost_of_contradiction) +
         (shared > 0 ? of_text : 0);
}

int likeness_of_order(TagInFile written, const WrittenTag& parent, const Neighbour& element) {
  const auto own = static_cast<int>(written.tag - written.file->tags().data());
  const auto index = std::ranges::find(parent.children, own) - parent.children.begin();
  const auto count = std::ssize(parent.children);
  if (count == element.count) {
    return index == element.index ? k_weight_of_place : -k_weight_of_place / 2;
  }
  return index == element.index || count - index == element.count - element.index ? 1 : 0;
}

int likeness_of_ancestors(TagInFile written, std::span<const Neighbour> lineage) {
  int sum = 0;
  bool is_direct = true;
  const auto* parent = written.file->parent_of(*written.tag);
  for (int level = 0; parent != nullptr && level < k_most_levels && lineage.size() > 1;
       parent = written.file->parent_of(*parent)) {
    // The parser adds a table's body.
    if (lineage[1].tag == "tbody" && parent->name == "table" && lineage.size() > 2) {
      lineage = lineage.subspan(1);
      is_direct = false;
    }
    if (has_name(*parent, lineage[1].tag)) {
      sum += likeness_of_neighbour(*parent, lineage[1]);
      const int of_order = is_direct ? likeness_of_order(written, *parent, lineage.front()) : 0;
      sum += level++ == 0 ? of_order : of_order / 2;
      written.tag = parent;
      lineage = lineage.subspan(1);
      is_direct = true;
    } else if (parent->is_element()) {
      return sum - (is_direct ? k_cost_of_contradiction : 0);
    } else {
      // A tag such as Solid's `For` makes no element.
      is_direct = false;
    }
  }
  return sum;
}

/// The tag that is written before this one, or after it, in the same parent or outside any.
const WrittenTag* sibling_of(TagInFile written, int step) {
  const auto& tags = written.file->tags();
  for (auto at = written.tag - tags.data() + step;
       at > written.tag->parent && at < std::ssize(tags); at += step) {
    if (tags[at].parent <= written.tag->parent) {
      return tags[at].parent == written.tag->parent ? &tags[at] : nullptr;
    }
  }
  return nullptr;
}

int likeness_of_nearby(TagInFile written, const Traits& traits) {
  int sum = 0;
  for (const auto& [element, step] : {std::pair(&traits.before, -1), std::pair(&traits.after, 1)}) {
    const auto* sibling = element->has_value() ? sibling_of(written, step) : nullptr;
    sum += sibling != nullptr ? std::max(0, likeness_of_neighbour(*sibling, **element)) : 0;
  }
  for (const auto& element : traits.inner) {
    int best = 0;
    for (const int child : written.tag->children) {
      best = std::max(best, likeness_of_neighbour(written.file->tags()[child], element));
    }
    sum += best;
  }
  const bool lacks_children =
      traits.inner.empty() && std::ranges::any_of(written.tag->children, [&](int child) {
        return written.file->tags()[child].is_element();
      });
  return sum - (lacks_children ? 1 : 0);
}

Traits traits_of_ancestor(std::span<const Neighbour> lineage, const Neighbour& child) {
  return {.id = lineage.front().id,
          .classes = lineage.front().classes,
          .lineage = {lineage.begin(), lineage.end()},
          .inner = {child}};
}

} // namespace

int likeness_of_wrappers(TagInFile written, const Traits& traits) {
  int best = 0;
  for (const auto* around = written.file->parent_of(*written.tag); around != nullptr;
       around = written.file->parent_of(*around)) {
    for (const auto& attribute : around->attributes) {
      const auto shows_it = [&](const Neighbour& element) {
        return element.text.starts_with(attribute.value);
      };
      const auto shown = std::ranges::find_if(traits.lineage, shows_it);
      if (!around->is_element() && attribute.is_literal && !attribute.value.empty() &&
          shown != traits.lineage.end()) {
        best = std::max(best, k_most_levels - static_cast<int>(shown - traits.lineage.begin()));
      }
    }
  }
  return best;
}

int likeness(TagInFile written, const Traits& traits) {
  const auto& tag = *written.tag;
  int sum = likeness_of_names(tag, traits.id, traits.classes, annotation::k_max_classes) +
            likeness_of_text(tag, traits) + likeness_of_ancestors(written, traits.lineage) +
            likeness_of_nearby(written, traits) + likeness_of_wrappers(written, traits);
  for (const auto& attribute : traits.attributes) {
    sum += likeness_of_attribute(tag, attribute);
  }
  return sum;
}

std::vector<TagInFile> likeliest(const std::vector<TagInFile>& tags, const Traits& traits) {
  std::vector<TagInFile> best;
  int most = std::numeric_limits<int>::min();
  for (const auto& tag : tags) {
    const int own = likeness(tag, traits);
    if (own > most) {
      best.clear();
      most = own;
    }
    if (own == most) {
      best.push_back(tag);
    }
  }
  return best;
}

std::vector<TagInFile> tags_named(const SourceFiles& files, std::string_view name) {
  const auto opening = "<" + std::string(name);
  std::vector<TagInFile> found;
  for (const auto& file : files) {
    if (file->text().find(opening) == std::string_view::npos) {
      continue;
    }
    for (const auto& tag : file->tags()) {
      if (tag.name == name) {
        found.push_back({file.get(), &tag});
      }
    }
  }
  return found;
}

FoundTags search_tag(const SourceFiles& files, std::string_view name, const Traits& traits) {
  const auto named = tags_named(files, name);
  // The only tag of its name just needs to have nothing against it.
  if (auto own = likeliest(named, traits);
      !own.empty() && likeness(own.front(), traits) >= (named.size() == 1 ? 1 : k_least_likeness)) {
    return {std::move(own)};
  }
  const std::span lineage(traits.lineage);
  for (std::size_t up = 1; up < lineage.size() && up <= k_most_levels; ++up) {
    const auto around = traits_of_ancestor(lineage.subspan(up), lineage[up - 1]);
    if (auto found = likeliest(tags_named(files, lineage[up].tag), around);
        !found.empty() && likeness(found.front(), around) >= k_least_likeness_of_ancestor) {
      return {std::move(found), true};
    }
  }
  return {};
}

} // namespace vi::provenance
