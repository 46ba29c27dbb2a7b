#pragma once

#include "document/format.hpp"
#include "util/system/files.hpp"

#include "protocol/shared.hpp"
#include <cstdint>
#include <optional>
#include <string>

namespace vi::artifact {

constexpr std::uint64_t k_max_page_bytes = std::uint64_t{25} << 20U;
constexpr std::uint64_t k_max_asset_bytes = std::uint64_t{500} << 20U;

/// A file that is reviewed, and the folder that everything it loads is confined to. Both are
/// canonical, so the file is the artifact's identity.
struct SavedPage {
  fs::path file;
  fs::path root;
  /// Whether the root is a folder such as Downloads that nobody asked for. See catch_all.hpp.
  bool is_in_catch_all_folder = false;

  bool operator==(const SavedPage&) const = default;
};

/// Checks that `file` is a page that can be reviewed, and fails with the cause and remedy if not.
/// Both paths are absolute. The root defaults to the file's folder.
SavedPage locate_saved_page(const fs::path& file, const std::optional<fs::path>& root);

/// Makes a `SavedPage` from paths that have been checked. A root that is not the file's own folder
/// was always given.
SavedPage saved_page_at(const fs::path& file, const fs::path& root, bool is_root_given);

/// The format in which a page's file is shown. A file of no known format is shown as HTML, if it
/// has a review.
document::Format format_for(const fs::path& file);

/// The bytes of a page's file. Fails if they are not of its format, and never waits on a pipe.
std::string read_page(const fs::path& file);

/// The page's percent-encoded path on its origin, such as `/docs/caf%C3%A9.html`.
std::string route_of(const SavedPage& page);

} // namespace vi::artifact
