#pragma once

// Reads the notes out of a store that SQLite cannot open, by looking for their rows in each page of
// the file and of its log. The format of those is SQLite's own, and is published.

#include "util/system/files.hpp"

#include <vector>

namespace vi::store {

struct SalvagedNote {
  std::string annotation_id;
  std::int64_t number = 0;
  /// The last state that could be read.
  std::string state;
  std::string note;
  /// The end of the note was on a page that is lost.
  bool is_cut = false;
  /// A file or an app's origin. Empty if its session's row is lost.
  std::string artifact;
  /// The Annotation's subject as JSON, if that is whole.
  std::optional<std::string> subject;
  /// The person's replies that are whole, oldest first.
  std::vector<std::string> replies;
};

/// Returns the notes by artifact and number, without empty and discarded ones. Writes nothing.
std::vector<SalvagedNote> salvage_notes(const fs::path& file);

} // namespace vi::store
