#include "http/assets.hpp"

#include "util/failure.hpp"
#include "util/text.hpp"

namespace vi::http {

std::string_view asset_named(std::string_view name) {
  for (const auto& asset : embedded_assets()) {
    if (asset.name == name) {
      return asset.bytes;
    }
  }
  throw util::not_found("There is no asset " + util::quote(name) + ".");
}

} // namespace vi::http
