#include "artifact/saved_page/archiver.hpp"

#include "artifact/files/confinement.hpp"
#include "artifact/serving/media_type.hpp"
#include "store/tables/use.hpp"
#include "util/blake3.hpp"
#include "util/url.hpp"

#include <fmt/core.h>

namespace vi::artifact {
namespace {

constexpr std::uint64_t k_max_copied_bytes = std::uint64_t{25} << 20U;
/// After this many attempts, a file that keeps changing is kept as it was last read.
constexpr int k_most_attempts = 3;

/// Whether a route belongs to the page. The layer, and what a browser asks for of its own accord,
/// must not make two archives differ.
bool is_the_pages_own(std::string_view route) {
  return route.starts_with('/') && !route.starts_with("/.") && route != "/favicon.ico";
}

std::optional<std::string> try_to_read(const fs::path& file) {
  try {
    return util::read_file(file, k_max_copied_bytes);
  } catch (const util::Failure&) {
    return std::nullopt;
  }
}

} // namespace

store::Manifest Archiver::copy_files(const std::string& route, const std::set<std::string>& paths) {
  const std::lock_guard lock(m_mutex);
  for (int attempt = 1;; ++attempt) {
    auto survey = survey_page(m_page, m_cache, std::string(util::without_query(route)));
    if (survey.problem) {
      throw util::unavailable(*survey.problem);
    }
    for (const auto& path : paths) {
      add_file(survey, std::string(util::without_query(path)));
    }
    m_changed_while_copying = false;
    store::Manifest manifest{.revision = survey.revision};
    for (const auto& [asked, file] : survey.files) {
      // A folder is left to the disk, which redirects to its index.
      std::error_code missing;
      if (!file.file.empty() || !fs::is_directory(asked, missing)) {
        manifest.files.push_back(keep(asked, file));
      }
    }
    if (!m_changed_while_copying || attempt == k_most_attempts) {
      return manifest;
    }
  }
}

void Archiver::add_file(Survey& survey, const std::string& route) {
  const auto address = markup::address_of_route(route);
  if (!is_the_pages_own(route) || address.kind != markup::Address::Kind::local) {
    return;
  }
  const auto found = look_up(m_page, address, route);
  const auto [entry, is_new] = survey.files.try_emplace(found.asked);
  if (!is_new || found.kind != Lookup::Kind::file) {
    return;
  }
  auto& file = entry->second;
  file.file = found.file;
  file.signature = signature_of(found.file);
  if (file.signature.size <= k_max_copied_bytes) {
    file.digest = m_cache.read(found.file, Reading::opaque)->digest;
  }
}

store::ArchivedFile Archiver::keep(const fs::path& asked, const WatchedFile& file) {
  store::ArchivedFile kept{.path = "/" + asked.lexically_relative(m_page.root).string()};
  if (!file.file.empty() && file.signature.size > k_max_copied_bytes) {
    kept.keeping = store::Keeping::left_on_disk;
    kept.content = fmt::format("{}@{}", file.signature.size, file.signature.modified_ns);
    return kept;
  }
  if (file.digest.empty()) {
    return kept;
  }
  const auto known = m_blob_by_digest.find(file.digest);
  if (known != m_blob_by_digest.end() && store::renew_file(m_blobs.path_of(known->second))) {
    kept.content = known->second;
  } else if (const auto bytes = try_to_read(file.file)) {
    const auto digest = util::blake3_hex(*bytes);
    m_changed_while_copying = m_changed_while_copying || digest != file.digest;
    kept.content = m_blobs.put(*bytes);
    m_blob_by_digest[digest] = kept.content;
  } else {
    m_changed_while_copying = true;
    return kept;
  }
  kept.keeping = store::Keeping::copied;
  if (file.file == m_page.file || is_page_file(asked)) {
    kept.document = file.file;
  }
  return kept;
}

} // namespace vi::artifact
