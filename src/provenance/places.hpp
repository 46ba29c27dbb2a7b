#pragma once

// The places beside a target's own tag where an edit to it may belong.

#include "provenance/source_file.hpp"

namespace vi::provenance {

/// The tag of one of a target's uses.
struct JudgedUse {
  TagInFile written;
  bool is_certain = false;
};

/// Searches the project for the use of the component that `own` is in, for a framework that names
/// no uses. The component must have its file's name, and one use must fit best.
std::optional<JudgedUse> search_use(const SourceFiles& project, TagInFile own,
                                    const annotation::Traits& traits);

/// Fills in a context's `used_at`, `words_at` and `classes`. `uses` are the nearest first.
void add_places(annotation::SourceContext& context, const SourceFiles& project, TagInFile own,
                const std::vector<JudgedUse>& uses, const annotation::Traits& traits);

} // namespace vi::provenance
