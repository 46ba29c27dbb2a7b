#include "annotation/import.hpp"

#include "annotation/upgrade.hpp"
#include "util/failure.hpp"
#include "util/text.hpp"
#include "util/utf16.hpp"

#include <fmt/core.h>

namespace vi::annotation {
namespace {

struct Header {
  std::string schema_version;
};

void describe(json::Object& object, Header& header) {
  object.choice("schemaVersion", header.schema_version, std::array{"0.2", "0.1"});
}

/// JSON starts with an ASCII character, so UTF-16 shows itself even with no byte-order mark.
std::optional<std::endian> utf16_order_of(std::string_view bytes) {
  if (bytes.starts_with("\xFF\xFE") || bytes.find('\0') == 1) {
    return std::endian::little;
  }
  if (bytes.starts_with("\xFE\xFF") || bytes.starts_with('\0')) {
    return std::endian::big;
  }
  return std::nullopt;
}

std::string as_utf8(std::string_view bytes, std::string_view file_name) {
  const auto order = utf16_order_of(bytes);
  auto text = order ? util::utf16_to_utf8(bytes, *order) : std::string(bytes);
  // The JSON parser would take a zero byte for the end, and ignore the rest.
  if (!text || text->find('\0') != std::string::npos) {
    throw util::invalid(
        fmt::format("{} is not text in UTF-8 or UTF-16. Save the envelope as UTF-8.", file_name));
  }
  if (util::trim(*text).empty()) {
    throw util::invalid(fmt::format("{} is empty. An envelope is one JSON object.", file_name));
  }
  return std::move(*text);
}

void check_limits(const Envelope& envelope, std::string_view file_name) {
  const auto check = [&](const std::string& holder, std::size_t count, std::size_t limit,
                         std::string_view unit) {
    if (count > limit) {
      throw util::too_large(fmt::format("{}: {} has {} {}, beyond the limit of {}.", file_name,
                                        holder, count, unit, limit));
    }
  };
  check("the envelope", envelope.annotations.size(), k_max_annotations_in_envelope, "Annotations");
  for (const auto& annotation : envelope.annotations) {
    const auto name = "Annotation " + util::quote(annotation.annotation_id);
    check(name, annotation.targets.size(), k_max_targets, "targets");
    check("the note of " + name, util::count_characters(annotation.note), k_max_note_characters,
          "characters");
  }
}

Envelope decode_any_version(std::string_view text, std::string_view file_name) {
  if (json::decode<Header>(text, file_name).schema_version == "0.2") {
    return json::decode<Envelope>(text, file_name);
  }
  // The original now lies deeper, so make sure that what is stored can be read again.
  const auto upgraded = json::encode(upgrade_from_0_1(text, file_name));
  return json::decode<Envelope>(upgraded, fmt::format("{}, once upgraded to 0.2,", file_name));
}

} // namespace

Envelope read_envelope_file(std::string_view bytes, std::string_view file_name) {
  const auto text = as_utf8(bytes, file_name);
  json::refuse_duplicate_keys(text, file_name);
  auto envelope = decode_any_version(text, file_name);
  check_limits(envelope, file_name);
  return envelope;
}

} // namespace vi::annotation
