#pragma once

// Checks what an app's framework claims against the source file.

#include "provenance/source_file.hpp"

namespace vi::provenance {

struct Judgement {
  /// The tag, and after it any that fit as well. None if the file has no tag that fits.
  std::vector<TagInFile> tags;
  /// Whether the first tag is known to be the one, rather than the likeliest.
  bool is_certain = false;
};

/// Finds the tag that a stamp names in its file.
Judgement judge_stamp(const annotation::Stamp& stamp, const SourceFile& file);

/// Finds the tag of one of a stamp's uses in its file. `traits` are the stamp's.
Judgement judge_use(const annotation::Use& use, const annotation::Traits& traits,
                    const SourceFile& file);

} // namespace vi::provenance
