#include "store/store.hpp"

#include "store/migrations.hpp"

#include <fmt/core.h>

#include <array>
#include <fstream>

namespace vi::store {
namespace {

void refuse_if_newer(const fs::path& file, std::int64_t format) {
  const auto known = std::ssize(migrations());
  if (format > known) {
    throw util::conflict(fmt::format(
        "The store {} was written by a newer visual-intent (format {}; this one reads up to {}). "
        "It was left untouched. Upgrade, or set VISUAL_INTENT_DATA_DIR to another folder.",
        file.string(), format, known));
  }
}

/// Even reading through SQLite makes files beside the database, so look at its header first.
const fs::path& checked_by_header(const fs::path& file) {
  constexpr std::string_view magic = "SQLite format 3";
  constexpr std::size_t user_version_offset = 60;
  std::array<char, user_version_offset + 4> header{};
  std::ifstream stream(file, std::ios::binary);
  if (stream.read(header.data(), header.size()) &&
      std::string_view(header.data(), magic.size()) == magic) {
    std::int64_t format = 0;
    for (const char byte : std::span(header).subspan(user_version_offset)) {
      format = format * 256 + static_cast<unsigned char>(byte);
    }
    refuse_if_newer(file, format);
  }
  return file;
}

} // namespace

Store::Store(const fs::path& file, Connection::Mode mode)
    : m_connection(checked_by_header(file), mode) {
  // The write-ahead log may hold a newer format than the header does.
  m_connection.set_checkpoint_on_close(false);
  const auto format = m_connection.number("PRAGMA user_version");
  refuse_if_newer(file, format);
  if (mode == Connection::Mode::read_only) {
    return;
  }
  m_connection.set_checkpoint_on_close(true);
  m_connection.run_script("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;"
                          "PRAGMA fullfsync = ON; PRAGMA foreign_keys = ON;");
  migrate(format);
}

void Store::migrate(std::int64_t format) {
  for (const auto sql : migrations().subspan(static_cast<std::size_t>(format))) {
    auto transaction = begin();
    transaction->run_script(fmt::format("{}\nPRAGMA user_version = {};", sql, ++format));
    transaction.commit();
  }
}

} // namespace vi::store
