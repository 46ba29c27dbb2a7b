#include "artifact/watching/file_cache.hpp"

#include "artifact/files/saved_page.hpp"
#include "util/blake3.hpp"
#include "util/system/clock.hpp"
#include "util/system/platform.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

namespace vi::artifact {
namespace {

constexpr std::int64_t k_ns_per_second = 1'000'000'000;
constexpr std::int64_t k_ns_per_ms = 1'000'000;
/// FAT and some network mounts keep times to two seconds. Others follow the kernel's tick.
constexpr std::int64_t k_coarse_tick_ms = 2100;
constexpr std::int64_t k_fine_tick_ms = 30;
constexpr std::uint64_t k_max_glanced_bytes = std::uint64_t{16} << 20U;
constexpr std::size_t k_chunk_bytes = std::size_t{256} * 1024;

std::int64_t nanoseconds(const timespec& time) {
  return time.tv_sec * k_ns_per_second + time.tv_nsec;
}

/// Hashes a file in constant memory, apart from the first `kept_bytes`, which are left in `start`.
std::string digest_of(const fs::path& path, std::uint64_t kept_bytes, std::string& start) {
  const util::Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  util::Blake3 hash;
  std::string buffer(k_chunk_bytes, '\0');
  while (const auto count = ::read(file.get(), buffer.data(), buffer.size())) {
    if (count < 0) {
      return {};
    }
    const std::string_view chunk(buffer.data(), static_cast<std::size_t>(count));
    hash.update(chunk);
    start += chunk.substr(0, kept_bytes - start.size());
  }
  return hash.hex();
}

markup::References references_in(const fs::path& file, std::string_view bytes, Reading reading) {
  if (reading == Reading::css) {
    return markup::references_in_css(bytes);
  }
  if (reading == Reading::module) {
    return markup::references_in_module(bytes);
  }
  const auto format = format_for(file);
  return format == document::Format::html
             ? markup::references_in_html(bytes)
             : markup::references_in_html(document::page_for(format, bytes));
}

FileFacts examine(const fs::path& file, Reading reading, const Signature& signature) {
  FileFacts facts{.signature = signature, .fresh = is_fresh(signature)};
  if (reading == Reading::page) {
    facts.bytes = read_page(file);
    facts.digest = util::blake3_hex(facts.bytes);
    facts.references = references_in(file, facts.bytes, reading);
  } else if (reading == Reading::glance && signature.size > k_max_glanced_bytes) {
    facts.digest = fmt::format("{}@{}", signature.size, signature.modified_ns);
  } else {
    const bool parsed = reading != Reading::opaque && reading != Reading::glance;
    std::string text;
    facts.digest = digest_of(file, parsed ? k_max_page_bytes : 0, text);
    if (parsed) {
      facts.references = references_in(file, text, reading);
    }
  }
  if (signature.size == 0 || facts.digest.empty()) {
    facts.references.wholeness = markup::Wholeness::empty;
  }
  return facts;
}

} // namespace

Signature signature_of(const fs::path& path) {
  struct stat status {};
  return ::stat(path.c_str(), &status) == 0 ? signature_of(status) : Signature{};
}

Signature signature_of(const struct stat& status) {
  return {status.st_ino, static_cast<std::uint64_t>(status.st_size),
          nanoseconds(util::platform::modified_at(status)),
          nanoseconds(util::platform::changed_at(status))};
}

bool is_fresh(const Signature& signature) {
  const auto written = std::max(signature.modified_ns, signature.changed_ns);
  const auto tick = written % k_ns_per_second == 0 ? k_coarse_tick_ms : k_fine_tick_ms;
  return std::abs(util::now() - written / k_ns_per_ms) < tick;
}

std::shared_ptr<const FileFacts> FileCache::read(const fs::path& file, Reading reading) {
  const std::pair key{file, reading};
  m_used.insert(m_earlier.extract(key));
  const auto signature = signature_of(file);
  auto& facts = m_used[key];
  if (!facts || facts->fresh || facts->signature != signature) {
    facts = std::make_shared<FileFacts>(examine(file, reading, signature));
  }
  return facts;
}

void FileCache::forget_unused() {
  m_earlier = std::move(m_used);
  m_used.clear();
}

} // namespace vi::artifact
