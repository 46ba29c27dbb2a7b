#pragma once

// One search for the tag behind an element, in any template language. It parses none of them, and
// takes whatever follows `{`, `<%`, `<?` or `@` for an expression.

#include "provenance/source_file.hpp"

namespace vi::provenance {

/// How well a tag fits an element, by its id, classes, words, attributes and neighbours.
int likeness(TagInFile written, const annotation::Traits& traits);

/// How near to the element the page shows what the components around a tag are given, such as the
/// title of a card.
int likeness_of_wrappers(TagInFile written, const annotation::Traits& traits);

/// Those of the tags that fit the element best. More than one is a tie.
std::vector<TagInFile> likeliest(const std::vector<TagInFile>& tags,
                                 const annotation::Traits& traits);

/// The tags of that name in all the files.
std::vector<TagInFile> tags_named(const SourceFiles& files, std::string_view name);

struct FoundTags {
  /// None if no tag is like enough. More than one is a tie.
  std::vector<TagInFile> tags;
  /// The tags are an ancestor's, since none was found for the element itself.
  bool is_around = false;
};

/// Searches the project for the tag that made an element.
FoundTags search_tag(const SourceFiles& files, std::string_view name,
                     const annotation::Traits& traits);

} // namespace vi::provenance
