#pragma once

#include "protocol/shared.hpp"
#include "provenance/written_tag.hpp"
#include <memory>
#include <mutex>

namespace vi::provenance {

/// A file's syntax, by its name. Nothing for a kind of file that holds no tags.
std::optional<Syntax> syntax_of(std::string_view path);

/// Whether a file holds data or translations, in which words may stand without quotes.
bool is_data_file(std::string_view path);

/// Whether a search of the project reads the file. Tests, lock files and other people's code are
/// left out. `path` is relative to the project.
bool is_searched(std::string_view path);

/// One of the project's files as UTF-8 text. Safe to use from any thread.
class SourceFile {
public:
  /// `path` is relative to the project.
  SourceFile(std::string path, std::string_view bytes);
  SourceFile(const SourceFile&) = delete;
  SourceFile& operator=(const SourceFile&) = delete;

  const std::string& path() const {
    return m_path;
  }
  std::string_view text() const {
    return m_text;
  }
  /// The file's name without its folder and extensions.
  std::string_view stem() const;

  /// The tags are read when they are first asked for.
  const std::vector<WrittenTag>& tags() const;
  const WrittenTag* parent_of(const WrittenTag& tag) const;

  /// `part` is a view of `text()`.
  annotation::SourcePlace place_of(std::string_view part) const;

private:
  std::string m_path;
  std::string m_text;
  mutable std::once_flag m_read;
  mutable std::vector<WrittenTag> m_tags;
};

using SourceFiles = std::vector<std::shared_ptr<const SourceFile>>;

/// A tag, and the file that it is in.
struct TagInFile {
  const SourceFile* file = nullptr;
  const WrittenTag* tag = nullptr;

  annotation::SourcePlace place() const {
    return {file->path(), tag->position.line, tag->position.column};
  }
};

} // namespace vi::provenance
