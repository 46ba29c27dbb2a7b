#include "gateway/file_response.hpp"

#include "util/text.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>

namespace vi::gateway {
namespace {

/// From `begin` up to `end`. Empty if it lies beyond the file.
struct ByteRange {
  std::int64_t begin = 0;
  std::int64_t end = 0;
};

/// Nothing for a header that is absent, malformed or asks for several: the whole file answers it.
std::optional<ByteRange> parse_range(std::string_view header, std::int64_t size) {
  constexpr std::string_view unit = "bytes=";
  if (!header.starts_with(unit)) {
    return std::nullopt;
  }
  const auto bounds = util::split(header.substr(unit.size()), '-');
  if (bounds.size() != 2) {
    return std::nullopt;
  }
  const auto first = util::parse_integer(bounds[0]);
  const auto last = util::parse_integer(bounds[1]);
  if (bounds[0].empty() && last) {
    return ByteRange{size - std::min(*last, size), size};
  }
  if (first && bounds[1].empty()) {
    return ByteRange{*first, size};
  }
  if (first && last && *first <= *last) {
    return ByteRange{*first, std::min(*last, size - 1) + 1};
  }
  return std::nullopt;
}

} // namespace

void respond_with_asset(net::Exchange& exchange, net::Response head, const fs::path& file) {
  // The flags hold if the file has become a link or a pipe since it was looked up.
  const util::Descriptor opened(
      ::open(file.c_str(), O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK));
  struct stat status {};
  if (!opened || ::fstat(opened.get(), &status) != 0) {
    throw util::system_failure("Cannot read " + file.filename().string());
  }
  const std::int64_t size = status.st_size;
  const auto asked = parse_range(exchange.request().header("Range"), size);
  const auto range = asked.value_or(ByteRange{0, size});
  head.headers.emplace_back("Accept-Ranges", "bytes");
  if (asked && range.begin >= range.end) {
    head.status = 416;
    head.headers.emplace_back("Content-Range", fmt::format("bytes */{}", size));
    exchange.respond(head);
    return;
  }
  if (asked) {
    head.status = 206;
    head.headers.emplace_back("Content-Range",
                              fmt::format("bytes {}-{}/{}", range.begin, range.end - 1, size));
  }
  exchange.respond_with_file(head, opened.get(), static_cast<std::uint64_t>(range.begin),
                             static_cast<std::uint64_t>(range.end - range.begin));
}

} // namespace vi::gateway
