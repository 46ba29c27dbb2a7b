#include "provenance/served_document.hpp"

#include "markup/characters.hpp"
#include "markup/tokenizer.hpp"
#include "provenance/tag_fit.hpp"
#include "util/text.hpp"
#include <array>

namespace vi::provenance {
namespace {

/// The parser may imply these tags, and a dev server may add them.
bool is_uncounted(const markup::Tag& tag) {
  return tag.is_end || tag.in_template ||
         markup::is_one_of(tag.name, {"html", "head", "body", "tbody", "colgroup", "script",
                                      "style", "link", "meta", "title", "base"});
}

bool lies_at(const std::string& file, std::string route) {
  while (route.ends_with('/')) {
    route.pop_back();
  }
  const auto path = "/" + file;
  return (path.ends_with(".html") || path.ends_with(".htm")) &&
         std::ranges::any_of(
             std::array{"", ".html", "/index.html", "/index.htm"}, [&](const std::string& ending) {
               return (route + ending).starts_with('/') && path.ends_with(route + ending);
             });
}

/// The counted tag of that number, if the file's tags have that FNV-1a hash.
const WrittenTag* tag_numbered(const SourceFile& file, std::int64_t number, std::string_view hash) {
  std::uint32_t own_hash = 0x811c9dc5;
  const char* start = nullptr;
  markup::Tokenizer tokenizer(file.text());
  while (const auto* tag = tokenizer.next()) {
    if (!is_uncounted(*tag)) {
      for (const char byte : tag->name + " ") {
        own_hash = (own_hash ^ static_cast<unsigned char>(byte)) * 0x01000193;
      }
      start = --number == 0 ? file.text().data() + tag->begin : start;
    }
  }
  const auto found =
      std::ranges::find(file.tags(), start, [](const WrittenTag& tag) { return tag.start.data(); });
  return std::to_string(own_hash) == hash && found != file.tags().end() ? &*found : nullptr;
}

} // namespace

std::optional<TagInFile> tag_in_served_file(const SourceFiles& files,
                                            const annotation::Stamp& stamp) {
  const auto space = stamp.document.find(' ');
  if (space == std::string::npos || !stamp.traits) {
    return std::nullopt;
  }
  const auto route = util::percent_decode(stamp.document.substr(space + 1));
  std::vector<TagInFile> found;
  for (const auto& file : files) {
    const auto* tag = lies_at(file->path(), route)
                          ? tag_numbered(*file, stamp.line, stamp.document.substr(0, space))
                          : nullptr;
    if (tag != nullptr && util::to_lower(tag->name) == stamp.tag) {
      found.push_back({file.get(), tag});
    }
  }
  // With one such file, the tag is the element's whatever a script has since done to the element.
  if (found.size() > 1) {
    std::erase_if(found,
                  [&](TagInFile one) { return !shows_what_is_written(*one.tag, *stamp.traits); });
  }
  return found.size() == 1 ? std::optional(found.front()) : std::nullopt;
}

} // namespace vi::provenance
