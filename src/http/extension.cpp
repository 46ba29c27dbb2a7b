#include "http/extension.hpp"

#include "control/pairing.hpp"
#include "http/assets.hpp"
#include "util/crypto.hpp"
#include "util/system/log.hpp"

namespace vi::http {
namespace {

void write_if_different(const fs::path& file, std::string_view bytes) {
  std::error_code missing;
  if (fs::file_size(file, missing) != bytes.size() ||
      util::read_file(file, bytes.size()) != bytes) {
    util::write_file_atomically(file, bytes);
  }
}

} // namespace

void write_extension(const control::DataDirectory& data, int port, const fs::path& project) {
  const auto assets = data.extension() / "assets";
  util::make_private_folder(data.extension());
  util::make_private_folder(assets);
  for (const auto& [name, bytes] : embedded_assets()) {
    if (!name.starts_with("gallery.") && !name.starts_with("device.")) {
      write_if_different((name == "manifest.json" ? data.extension() : assets) / name, bytes);
    }
  }
  const auto earlier = control::read_pairing(data);
  const bool has_credential = earlier && !earlier->credential.empty();
  control::write_pairing(
      data, {port, has_credential ? earlier->credential : util::random_secret(), project});
}

void renew_extension(const control::DataDirectory& data, int port) {
  try {
    if (const auto pairing = control::read_pairing(data)) {
      write_extension(data, port, pairing->project);
    }
  } catch (const std::exception& error) {
    // The service is of use without the extension.
    util::log::error(error.what());
  }
}

} // namespace vi::http
