#pragma once

// The source files behind an app's targets, as they were at the moment of pointing. A note may be
// written long after that, so each target keeps its own copy of the files that its stamps name.

#include "artifact/app/source_index.hpp"
#include "artifact/common/artifact.hpp"
#include "artifact/files/project_files.hpp"
#include "provenance/places.hpp"

namespace vi::artifact {

/// Checks an app's stamps against its source files. Never use it inside a transaction.
class AppSources {
public:
  /// Whether a file is still as it was when the targets were pointed at.
  using IsUnedited = std::function<bool(const fs::path&)>;

  AppSources(const store::Session& session, Documents& documents, SourceIndex& index,
             IsUnedited is_unedited)
      : m_session(session), m_documents(documents), m_index(index),
        m_is_unedited(std::move(is_unedited)), m_files(session.project, session.root) {}

  /// Keeps a copy of a file that a target's stamps name.
  void keep(const std::string& target_id, const std::string& claimed);

  std::optional<CheckedStamp> check(const StampedTarget& target);

private:
  struct NamedFile {
    std::string path;
    /// The name of the kept copy, if there is one.
    std::optional<std::string> document;
    /// Null if the file may have changed before it was first read.
    std::shared_ptr<const provenance::SourceFile> source;
  };

  enum class Copy { kept, not_needed };

  /// Null if `claimed` names no file that may be read, or more than one.
  const NamedFile* find(const std::string& target_id, const std::string& claimed, Copy copy);
  std::optional<NamedFile> load(const std::string& name, const std::string& claimed, Copy copy);

  std::optional<CheckedStamp> check_named(const StampedTarget& target);
  std::optional<CheckedStamp> search(const annotation::Stamp& stamp);
  std::vector<provenance::JudgedUse> uses_of(const StampedTarget& target);
  const provenance::SourceFiles& project();

  const store::Session& m_session;
  Documents& m_documents;
  SourceIndex& m_index;
  IsUnedited m_is_unedited;
  ProjectFiles m_files;
  std::map<std::string, std::optional<NamedFile>> m_named;
  std::optional<provenance::SourceFiles> m_project;
};

} // namespace vi::artifact
