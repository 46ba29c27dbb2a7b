#include "control/pairing.hpp"

#include "util/json.hpp"

namespace vi::control {
namespace {

constexpr std::uint64_t k_max_pairing_bytes = 16384;

fs::path file_in(const DataDirectory& data) {
  return data.extension() / "pairing.json";
}

} // namespace

void describe(json::Object& object, Pairing& pairing) {
  object.field("port", pairing.port);
  object.field("credential", pairing.credential);
  object.field("project", pairing.project);
}

std::optional<Pairing> read_pairing(const DataDirectory& data) {
  try {
    return json::decode<Pairing>(util::read_file(file_in(data), k_max_pairing_bytes),
                                 "The pairing");
  } catch (const util::Failure&) {
    return std::nullopt;
  }
}

Pairing require_pairing(const DataDirectory& data) {
  auto pairing = read_pairing(data);
  if (!pairing || pairing->credential.empty()) {
    throw util::forbidden("The extension is not paired. Run `visual-intent extension`.");
  }
  return std::move(*pairing);
}

void write_pairing(const DataDirectory& data, const Pairing& pairing) {
  util::write_file_atomically(file_in(data), json::encode(pairing) + "\n");
}

bool remove_pairing(const DataDirectory& data) {
  return fs::remove(file_in(data));
}

} // namespace vi::control
