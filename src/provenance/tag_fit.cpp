#include "provenance/tag_fit.hpp"

#include "markup/characters.hpp"
#include "protocol/limits.hpp"
#include "util/lists.hpp"
#include "util/text.hpp"
#include <array>

namespace vi::provenance {
namespace {

using annotation::Neighbour;

bool is_capitalised(std::string_view name) {
  return !name.empty() && name.front() >= 'A' && name.front() <= 'Z';
}

std::string without_hyphens(std::string_view name) {
  auto lower = util::to_lower(name);
  std::erase(lower, '-');
  return lower;
}

bool has_classes(const WrittenTag& tag, const std::vector<std::string>& shown, std::size_t limit) {
  return shown.size() >= limit || std::ranges::all_of(tag.classes, [&](std::string_view name) {
           return util::contains(shown, name);
         });
}

/// Whether a tag in a Vue template makes exactly one element each time that its parent is made.
bool makes_one_element(const WrittenTag& tag) {
  return tag.is_element() && std::ranges::none_of(tag.attributes, [](const auto& attribute) {
           return markup::is_one_of(attribute.name, {"v-if", "v-else-if", "v-else", "v-for"});
         });
}

/// Whether the tags on each side of this one can have made as many elements as stand there.
bool fits_among_siblings(TagInFile written, const WrittenTag& parent, const Neighbour& element) {
  const auto& own = *written.tag;
  const bool is_single = own.is_element() && own.find("v-for") == nullptr;
  std::array<std::int64_t, 2> fewest{};
  std::array is_fixed{is_single, is_single};
  for (const int index : parent.children) {
    if (const auto& sibling = written.file->tags()[index]; &sibling != &own) {
      const std::size_t side = &sibling < &own ? 0 : 1;
      fewest.at(side) += makes_one_element(sibling) ? 1 : 0;
      is_fixed.at(side) = is_fixed.at(side) && makes_one_element(sibling);
    }
  }
  const auto fits = [&](std::size_t side, std::int64_t count) {
    return is_fixed.at(side) ? count == fewest.at(side) : count >= fewest.at(side);
  };
  return fits(0, element.index) && fits(1, element.count - element.index - 1);
}

} // namespace

std::string without_spaces(std::string text) {
  std::erase_if(text, markup::is_space);
  return text;
}

bool has_name(const WrittenTag& tag, std::string_view name) {
  if (tag.name == name) {
    return true;
  }
  if (is_capitalised(name)) {
    // Vue takes `router-link` for `RouterLink`.
    return tag.name.find('-') != std::string::npos &&
           without_hyphens(tag.name) == without_hyphens(name);
  }
  // `linearGradient` is an element, but `Button` is not.
  return markup::is_one_of(tag.name, {"svelte:element", "component"}) ||
         (!is_capitalised(tag.name) && util::to_lower(tag.name) == name);
}

bool text_fits(const WrittenTag& tag, std::string text) {
  text = without_spaces(std::move(text));
  if (text == tag.text) {
    return true;
  }
  if (text.ends_with(k_ellipsis) &&
      tag.text.starts_with(text.substr(0, text.size() - k_ellipsis.size()))) {
    return true;
  }
  return !tag.is_all_text && text.starts_with(tag.text);
}

bool shows_what_is_written(const WrittenTag& tag, const annotation::Traits& traits) {
  return (!tag.id || tag.id == traits.id) && text_fits(tag, traits.text) &&
         has_classes(tag, traits.classes, annotation::k_max_classes);
}

std::optional<bool> value_fits(const WrittenTag& tag, const annotation::Attribute& attribute) {
  const auto* written = tag.find(attribute.name);
  if (written == nullptr || !written->is_literal) {
    return std::nullopt;
  }
  const auto [shown, value] =
      std::pair(without_spaces(attribute.value), without_spaces(std::string(written->value)));
  return shown.ends_with(k_ellipsis)
             ? value.starts_with(shown.substr(0, shown.size() - k_ellipsis.size()))
             : value == shown;
}

bool is_outermost(TagInFile written) {
  const auto* parent = written.file->parent_of(*written.tag);
  if (parent == nullptr || parent->name != "template" || parent->parent != k_no_tag) {
    return parent == nullptr;
  }
  return std::ranges::all_of(std::span(parent->children).subspan(1), [&](int child) {
    return written.file->tags()[child].start.find("v-else") != std::string_view::npos;
  });
}

bool fits_place(TagInFile written, std::span<const Neighbour> lineage) {
  for (; lineage.size() > 1; lineage = lineage.subspan(1)) {
    const auto* direct = written.file->parent_of(*written.tag);
    const auto* parent = direct;
    while (parent != nullptr && parent->name == "template") {
      parent = written.file->parent_of(*parent);
    }
    // A component puts what it is given wherever it likes.
    if (parent == nullptr || !parent->is_element()) {
      return true;
    }
    const auto& around = lineage[1];
    if (!has_name(*parent, around.tag) ||
        !has_classes(*parent, around.classes, annotation::k_max_neighbour_classes) ||
        (parent == direct && !fits_among_siblings(written, *parent, lineage.front()))) {
      return false;
    }
    written.tag = parent;
  }
  return true;
}

} // namespace vi::provenance
