#include "artifact/app/live_artifact.hpp"

#include "artifact/app/app_sources.hpp"
#include "artifact/app/app_styles.hpp"
#include "store/tables/revisions.hpp"
#include "util/text.hpp"
#include <sys/stat.h>

namespace vi::artifact {
namespace {

/// The most files that are kept for a target: those of its tag, its uses and what it encloses.
constexpr std::size_t k_most_sources = 1 + annotation::k_max_uses + annotation::k_max_enclosed;

/// Allows for coarse file times, and for the time between working out a revision and recording it.
constexpr util::Timestamp k_clock_margin_ms = 2000;

/// Compares `time` with the file's last change of status, which no tool can set back.
bool is_untouched_since(const fs::path& file, util::Timestamp time) {
  struct stat status {};
  return ::stat(file.c_str(), &status) == 0 &&
         util::Timestamp{status.st_ctime} * 1000 + k_clock_margin_ms < time;
}

} // namespace

LiveArtifact::LiveArtifact(Surroundings surroundings, store::Session session, SourceWatcher& source)
    : Artifact(std::move(surroundings), std::move(session)), m_source(source),
      m_index(m_session.project, source) {}

bool LiveArtifact::lacks_copy(const std::string& archive, const std::string& path) {
  auto transaction = begin();
  return !store::find_archived_file(transaction, m_session.id, archive, path);
}

StampCheck LiveArtifact::stamp_check(const std::string& revision) {
  const auto is_unedited = [this, revision](const fs::path& file) {
    return is_unedited_since(revision, file, false);
  };
  return [sources = AppSources(m_session, m_documents, m_index, is_unedited)](
             const StampedTarget& target) mutable {
    return sources.check(target);
  };
}

void LiveArtifact::keep_sources(const std::string& target_id, const std::string& revision,
                                const std::vector<std::string>& files) {
  AppSources sources(m_session, m_documents, m_index,
                     [&](const fs::path& file) { return is_unedited_since(revision, file, true); });
  for (const auto& file : std::span(files).first(std::min(files.size(), k_most_sources))) {
    sources.keep(target_id, file);
  }
}

std::vector<fs::path> LiveArtifact::source_files(const std::vector<std::string>& /*paths*/) {
  return m_source.recent_files();
}

void LiveArtifact::place_styles(std::vector<annotation::StyleRule>& rules) {
  place_app_styles(m_session, rules);
}

std::optional<evidence::Reason>
LiveArtifact::why_untraced(const annotation::PointedTarget& pointed) const {
  using evidence::Reason;
  const auto& stamp = pointed.stamp;
  const bool names_own_file = stamp && !stamp->document.empty() &&
                              stamp->relation != annotation::StampRelation::parsed &&
                              stamp->document.find("node_modules") == std::string::npos;
  if (!names_own_file || pointed.target.source_provenance) {
    return std::nullopt;
  }
  return Reason{Reason::Kind::untraced, util::one_line(m_session.root.native())};
}

bool LiveArtifact::is_unedited_since(const std::string& revision, const fs::path& file,
                                     bool is_at_pointing) {
  // A check reads the source at once, and has no revision.
  if (m_surroundings.storage == nullptr) {
    return true;
  }
  auto transaction = begin();
  const auto first_seen = store::first_seen_at(transaction, m_session.id, revision);
  transaction.commit();
  if (first_seen && is_untouched_since(file, *first_seen)) {
    return true;
  }
  const bool revision_covers_file = m_session.root.empty() || util::is_within(m_session.root, file);
  return (revision_covers_file || is_at_pointing) && m_source.refresh().revision == revision;
}

} // namespace vi::artifact
