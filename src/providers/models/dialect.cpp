#include "providers/models/dialect.hpp"

#include "util/text.hpp"

#include <algorithm>

namespace vi::providers {

std::int64_t bounded(std::int64_t tokens) {
  return std::clamp<std::int64_t>(tokens, 0, 1'000'000'000);
}

std::string array_of(const std::vector<std::string>& items) {
  return "[" + util::join(items, ",") + "]";
}

std::string checked_json(std::string_view text) {
  return json::decode<json::Raw>(text, "A part of the chat").text;
}

std::string data_url_of(const std::string& base64_jpeg) {
  return json::encode("data:image/jpeg;base64," + base64_jpeg);
}

} // namespace vi::providers
