#include "artifact/saved_page/page_survey.hpp"

#include "artifact/files/confinement.hpp"
#include "artifact/serving/media_type.hpp"
#include "util/blake3.hpp"

#include <fmt/core.h>

#include <deque>

namespace vi::artifact {
namespace {

using markup::Address;
using markup::Use;

/// The limit on watched files, each of which costs a `stat` at every poll. Without it, a link to
/// its own folder would make the survey endless.
constexpr std::size_t k_max_files = 10'000;
constexpr std::size_t k_max_remote_origins = 200;

Reading reading_for(Use use, const fs::path& file) {
  if (use == Use::style) {
    return Reading::css;
  }
  if (use == Use::module) {
    return Reading::module;
  }
  return use == Use::frame && is_page_file(file) ? Reading::html : Reading::opaque;
}

class Surveyor {
public:
  Surveyor(const SavedPage& page, FileCache& cache) : m_page(page), m_cache(cache) {}

  Survey run(const std::string& route) {
    const auto signature = signature_of(m_page.file);
    try {
      m_survey.page = read_page();
    } catch (const util::Failure& failure) {
      m_survey.files[m_page.file] = {.signature = signature};
      m_survey.problem = failure.kind() == util::Failure::Kind::not_found
                             ? m_page.file.string() +
                                   " does not exist any more. Its Annotations are kept and can "
                                   "still be sent. The review carries on when the file is back."
                             : failure.what();
      return std::move(m_survey);
    }
    m_survey.files[m_page.file] = watched_file(signature, *m_survey.page);
    m_survey.files[m_page.file].file = m_page.file;
    m_pending.emplace_back(markup::address_of_route(route_of(m_page)), m_survey.page);
    visit_pending();
    m_survey.revision = revision();
    if (!route.empty()) {
      visit(markup::address_of_route(route), {.url = route, .use = Use::frame});
      visit_pending();
    }
    return std::move(m_survey);
  }

private:
  void visit_pending() {
    for (; !m_pending.empty(); m_pending.pop_front()) {
      const auto& [address, facts] = m_pending.front();
      const auto& references = facts->references;
      const auto base = references.base ? resolve_url(address, *references.base) : address;
      for (const auto& reference : references.list) {
        visit(resolve_url(base, reference.url), reference);
      }
    }
  }

  std::shared_ptr<const FileFacts> read_page() {
    std::error_code error;
    const auto file = fs::canonical(m_page.file, error);
    if (!error && file != m_page.file) {
      throw util::forbidden(fmt::format("{} has become a link to {}. Open that file instead.",
                                        m_page.file.string(), file.string()));
    }
    return m_cache.read(m_page.file, Reading::page);
  }

  void visit(const Address& address, const markup::Reference& reference) {
    if (address.kind == Address::Kind::remote) {
      const auto use = markup::origin_use_of(reference.use);
      if (use && m_survey.remote_origins.size() < k_max_remote_origins) {
        m_survey.remote_origins[address.origin].insert(*use);
      }
    } else if (address.kind != Address::Kind::none &&
               !address.path.starts_with(document::k_own_files_path) &&
               m_visited.size() < k_max_files &&
               m_visited.emplace(address.path, address.climbs, reference.use).second) {
      visit_file(address, reference);
    }
  }

  void visit_file(const Address& address, const markup::Reference& reference) {
    const auto found = look_up(m_page, address, reference.url,
                               [&](const fs::path&) { return reference.use != Use::frame; });
    auto& refused = m_survey.refused_assets;
    if (found.refusal && m_refused_references.insert(reference.url).second) {
      refused.push_back(*found.refusal);
    }
    if (found.asked.empty() || found.asked == m_page.file) {
      return;
    }
    const auto signature = signature_of(found.asked);
    if (found.kind != Lookup::Kind::file) {
      m_survey.files.insert({found.asked, {.signature = signature}});
      return;
    }
    auto facts = m_cache.read(found.file, reading_for(reference.use, found.file));
    auto watched = watched_file(signature, *facts);
    watched.file = found.file;
    m_survey.files.insert({found.asked, std::move(watched)});
    // The browser knows this file by its address inside the root, however it got there.
    m_pending.emplace_back(Address{address.kind, address.path}, std::move(facts));
  }

  /// The hash of the listing that `b3sum` prints for the page and then its assets.
  std::string revision() const {
    const auto folder = m_page.file.parent_path();
    std::map<std::string, std::string> assets;
    for (const auto& [path, file] : m_survey.files) {
      if (path != m_page.file && !file.digest.empty()) {
        assets[path.lexically_relative(folder).string()] = file.digest;
      }
    }
    auto listing = fmt::format("{}  {}\n", m_survey.page->digest, m_page.file.filename().string());
    for (const auto& [name, digest] : assets) {
      listing += fmt::format("{}  {}\n", digest, name);
    }
    return "blake3:" + util::blake3_hex(listing);
  }

  const SavedPage& m_page;
  FileCache& m_cache;
  Survey m_survey;
  std::deque<std::pair<Address, std::shared_ptr<const FileFacts>>> m_pending;
  std::set<std::tuple<std::string, int, Use>> m_visited;
  std::set<std::string> m_refused_references;
};

} // namespace

Survey survey_page(const SavedPage& page, FileCache& cache, const std::string& route) {
  return Surveyor(page, cache).run(route);
}

WatchedFile watched_file(const Signature& signature, const FileFacts& facts) {
  return {signature, facts.fresh, facts.digest, facts.references.wholeness};
}

} // namespace vi::artifact
