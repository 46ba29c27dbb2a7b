#include "markup/served_html.hpp"

#include "markup/characters.hpp"
#include "markup/layer_place.hpp"
#include "markup/remote_contact.hpp"
#include "markup/source_text.hpp"
#include "markup/tokenizer.hpp"

#include <fmt/core.h>

#include <map>

namespace vi::markup {
namespace {

/// Bounds the memory that a file of nothing but tags can take. Later tags go unstamped.
constexpr std::size_t k_max_stamps = 1'000'000;

/// The parser reopens unclosed formatting elements in each new block, but at most three that are
/// alike. Stamps would make them all differ, and `<p><small>` repeated would shrink without end. So
/// where four alike are open at once, none of them is stamped.
class FormattingTwins {
public:
  /// Call after the tag's stamp, if it is a start tag, has been appended to `edits`.
  void take(const Tag& tag, std::vector<Edit>& edits) {
    if (is_one_of(tag.name, {"td", "th", "caption"})) {
      m_open.clear();
      m_alike.clear();
    } else if (!tag.foreign && is_one_of(tag.name, {"b", "big", "code", "em", "font", "i", "s",
                                                    "small", "strike", "strong", "tt", "u"})) {
      if (tag.is_end) {
        close(tag);
      } else {
        open(tag, edits);
      }
    }
  }

private:
  /// Indexes of stamps among the edits.
  using Group = std::vector<std::size_t>;
  static constexpr std::size_t k_reopened_twins = 3;

  void open(const Tag& tag, std::vector<Edit>& edits) {
    auto likeness = tag.name;
    for (const auto& attribute : tag.attributes) {
      likeness += fmt::format(" {}={}", attribute.name, attribute.value);
    }
    auto& group = m_alike[likeness];
    group.push_back(edits.size() - 1);
    m_open[tag.name].push_back(&group);
    if (group.size() > k_reopened_twins) {
      for (auto stamp = group.end() - k_reopened_twins - 1; stamp != group.end(); ++stamp) {
        edits[*stamp].ascii.clear();
      }
    }
  }

  void close(const Tag& tag) {
    if (auto& open = m_open[tag.name]; !open.empty()) {
      open.back()->pop_back();
      open.pop_back();
    }
  }

  std::map<std::string, Group> m_alike;
  std::map<std::string, std::vector<Group*>> m_open;
};

/// The edit that stamps a tag. The stamp comes first among the attributes, so it outranks a stamp
/// that the file already holds.
Edit stamp_for(const Tag& tag, Position position) {
  return {tag.name_end(), tag.name_end(),
          stamp_attribute(position, tag.name + (tag.in_template ? ":t" : ""))};
}

} // namespace

std::string stamp_attribute(Position position, std::string_view tag) {
  return fmt::format(R"( data-vi-stamp="{}:{}:{}")", position.line, position.column,
                     escape_attribute(tag));
}

std::string with_stamps(std::string_view markup, std::int64_t first_line) {
  Tokenizer tokenizer(markup);
  PositionCounter positions(markup);
  std::string stamped;
  std::size_t copied = 0;
  while (const auto* tag = tokenizer.next()) {
    if (!tag->is_end) {
      const auto [line, column] = positions.at(tag->begin);
      stamped += markup.substr(copied, tag->name_end() - copied);
      stamped += stamp_for(*tag, {line + first_line - 1, column}).ascii;
      copied = tag->name_end();
    }
  }
  return stamped.append(markup.substr(copied));
}

ServedHtml prepare_html(std::string_view html, const std::optional<std::string>& layer_tag,
                        Stamps stamps) {
  const SourceText source(html);
  Tokenizer tokenizer(source.text());
  PositionCounter positions(source.text());
  RemoteContactFilter filter;
  FormattingTwins twins;
  std::vector<Edit> edits;
  while (const auto* tag = tokenizer.next()) {
    if (layer_tag && stamps == Stamps::added && edits.size() < k_max_stamps) {
      if (!tag->is_end) {
        edits.push_back(stamp_for(*tag, positions.at(tag->begin)));
      }
      twins.take(*tag, edits);
    }
    if (!tag->is_end) {
      filter.disarm(*tag, edits);
    }
  }
  if (layer_tag) {
    const auto offset = layer_offset(source.text());
    edits.insert(std::ranges::upper_bound(edits, offset, {}, &Edit::begin),
                 {offset, offset, *layer_tag});
  }
  return {source.splice(edits), source.encoding().label};
}

} // namespace vi::markup
