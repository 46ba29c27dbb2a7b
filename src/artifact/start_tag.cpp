#include "artifact/start_tag.hpp"

#include "artifact/source_text.hpp"
#include "artifact/tokenizer.hpp"
#include "util/text.hpp"

namespace vi::artifact {

StartTags::StartTags(std::string_view html) {
  const SourceText source(html);
  Tokenizer tokenizer(source.text());
  PositionCounter positions(source.text());
  while (const auto* tag = tokenizer.next()) {
    const auto here = positions.at(tag->begin);
    if (!tag->is_end) {
      m_names.emplace_hint(m_names.end(), std::pair(here.line, here.column), tag->name);
    }
  }
}

bool StartTags::has(Position position, std::string_view tag) const {
  const auto found = m_names.find({position.line, position.column});
  return found != m_names.end() && found->second == util::to_lower(tag);
}

} // namespace vi::artifact
