#pragma once

#include "provenance/source_file.hpp"

namespace vi::provenance {

/// Whether the words are written in the tag's attributes, or near the start of its content.
bool holds_words(const WrittenTag& tag, std::string_view words);

/// Where an element's words are most likely written, as in a data or translation file or in a prop.
/// Two places are a tie. `own_files` are those of the element's tag and its uses.
std::vector<annotation::SourcePlace> search_words(const SourceFiles& files,
                                                  const annotation::Traits& traits,
                                                  const std::vector<const SourceFile*>& own_files);

} // namespace vi::provenance
