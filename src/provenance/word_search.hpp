#pragma once

#include "provenance/source_file.hpp"

namespace vi::provenance {

/// The words as they are written in the tag's attributes, or near the start of its content. Empty
/// if they are not there.
std::string_view words_in(const WrittenTag& tag, std::string_view words);

inline bool holds_words(const WrittenTag& tag, std::string_view words) {
  return !words_in(tag, words).empty();
}

struct FoundWords {
  /// Two places are a tie.
  std::vector<annotation::SourcePlace> places;
  /// Something besides the words speaks for the places: their key, neighbours or file.
  bool is_supported = false;
};

/// Where an element's words are most likely written, as in a data or translation file or in a prop.
/// `own_files` are those of the element's tag and its uses, and `key` is what the tag asks for them
/// by.
FoundWords search_words(const SourceFiles& files, const annotation::Traits& traits,
                        const std::vector<const SourceFile*>& own_files, std::string_view key = {});

} // namespace vi::provenance
