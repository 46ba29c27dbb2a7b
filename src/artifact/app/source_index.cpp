#include "artifact/app/source_index.hpp"

#include <utility>

namespace vi::artifact {
namespace {

constexpr std::uint64_t k_max_file_bytes = std::uint64_t{1} << 20U;
constexpr std::uint64_t k_max_total_bytes = std::uint64_t{64} << 20U;

} // namespace

provenance::SourceFiles SourceIndex::files() {
  auto revision = m_watcher.state().revision;
  if (revision.empty()) {
    revision = m_watcher.refresh().revision;
  }
  const std::lock_guard lock(m_mutex);
  if (std::exchange(m_revision, revision) != revision) {
    read_changes();
  }
  provenance::SourceFiles files;
  for (const auto& [path, entry] : m_entries) {
    files.push_back(entry.file);
  }
  return files;
}

void SourceIndex::read_changes() {
  std::map<fs::path, Entry> entries;
  std::uint64_t bytes = 0;
  for (const auto& path : m_watcher.files()) {
    struct stat status {};
    // A link may lead out of the project.
    if (provenance::is_searched(path.lexically_relative(m_project).native()) &&
        ::lstat(path.c_str(), &status) == 0 && S_ISREG(status.st_mode) &&
        std::cmp_less_equal(status.st_size, k_max_file_bytes)) {
      bytes += (entries[path].signature = signature_of(status)).size;
    }
  }
  auto earlier = std::exchange(m_entries, {});
  if (bytes > k_max_total_bytes) {
    return;
  }
  for (auto& [path, entry] : entries) {
    try {
      entry.file =
          earlier[path].signature == entry.signature
              ? earlier[path].file
              : std::make_shared<provenance::SourceFile>(path.lexically_relative(m_project),
                                                         util::read_file(path, k_max_file_bytes));
      m_entries.emplace(path, std::move(entry));
    } catch (const util::Failure&) {
      // The file has just gone, and the next revision lacks it.
    }
  }
}

} // namespace vi::artifact
