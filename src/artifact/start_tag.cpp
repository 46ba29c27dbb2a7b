#include "artifact/start_tag.hpp"

#include "artifact/source_text.hpp"
#include "artifact/tokenizer.hpp"
#include "util/text.hpp"

namespace vi::artifact {

bool has_start_tag_at(std::string_view html, Position position, std::string_view tag) {
  const SourceText source(html);
  Tokenizer tokenizer(source.text());
  PositionCounter positions(source.text());
  while (const auto* found = tokenizer.next()) {
    const auto here = positions.at(found->begin);
    if (here == position) {
      return !found->is_end && found->name == util::to_lower(tag);
    }
    if (here.line > position.line) {
      break;
    }
  }
  return false;
}

} // namespace vi::artifact
