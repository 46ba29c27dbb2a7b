#pragma once

#include "artifact/app/source_index.hpp"
#include "artifact/common/artifact.hpp"

namespace vi::artifact {

/// An artifact whose pages a program makes from the project's source: an app or a site.
class LiveArtifact : public Artifact {
public:
  bool is_live() const override {
    return true;
  }
  bool lacks_copy(const std::string& archive, const std::string& path) override;

  StampCheck stamp_check(const std::string& revision) override;
  std::vector<fs::path> source_files(const std::vector<std::string>& paths) override;
  void place_styles(std::vector<annotation::StyleRule>& rules) override;
  void keep_sources(const std::string& target_id, const std::string& revision,
                    const std::vector<std::string>& files) override;

protected:
  /// `source` is the derived class's member, and is not used until that has been constructed.
  LiveArtifact(Surroundings surroundings, store::Session session, SourceWatcher& source);

  /// A reason if the target names a file of its own that is not under the root.
  std::optional<evidence::Reason> why_untraced(const annotation::PointedTarget& pointed) const;

private:
  bool is_unedited_since(const std::string& revision, const fs::path& file, bool is_at_pointing);

  SourceWatcher& m_source;
  SourceIndex m_index;
};

} // namespace vi::artifact
