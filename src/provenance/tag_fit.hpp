#pragma once

// What rules a tag out as the one that made an element.

#include "provenance/source_file.hpp"
#include <span>

namespace vi::provenance {

/// Ends an element's words where they were cut short.
constexpr std::string_view k_ellipsis = "…";

/// Whether the tag makes an element of that lower-case name, or uses a component of that name.
bool has_name(const WrittenTag& tag, std::string_view name);

/// Whether the element's own text, which ends in an ellipsis if it was cut, is what the tag has.
bool text_fits(const WrittenTag& tag, std::string text);

/// Whether the element shows the id, classes and text that the tag spells out.
bool shows_what_is_written(const WrittenTag& tag, const annotation::Traits& traits);

/// Whether an attribute has the value that the tag spells out. Nothing if the tag does not say.
std::optional<bool> value_fits(const WrittenTag& tag, const annotation::Attribute& attribute);

/// Whether the tags around this one in a Vue template can have made the first element of `lineage`
/// where it stands.
bool fits_place(TagInFile written, std::span<const annotation::Neighbour> lineage);

/// Whether the tag's element is all of its component, and so takes what the component is given.
bool is_outermost(TagInFile written);

/// The text without white space, as a WrittenTag has it.
std::string without_spaces(std::string text);

} // namespace vi::provenance
