#pragma once

#include "markup/encoding.hpp"

#include <cstdint>
#include <vector>

namespace vi::markup {

/// A place in a document's text. Lines count from 1 and columns from 0, in UTF-16 units, whatever
/// the file's encoding.
struct Position {
  std::int64_t line = 1;
  std::int64_t column = 0;

  bool operator==(const Position&) const = default;
};

/// Replaces the text from `begin` to `end` with ASCII. Each end lies beside an ASCII character.
struct Edit {
  std::size_t begin = 0;
  std::size_t end = 0;
  std::string ascii;
};

/// An HTML file as UTF-8, which remembers where its markup lies in the file's own bytes.
class SourceText {
public:
  /// `bytes` must outlive this object.
  explicit SourceText(std::string_view bytes);

  const Encoding& encoding() const {
    return m_encoding;
  }

  /// The text without the byte order mark.
  std::string_view text() const {
    return m_text;
  }

  /// The file's bytes with the edits made in its own encoding, and every other byte kept. Edits
  /// must be in order and must not overlap.
  std::string splice(const std::vector<Edit>& edits) const;

private:
  /// From here to the next anchor, each byte of text is one code unit of the file.
  struct Anchor {
    std::size_t text = 0;
    std::size_t byte = 0;
  };

  void decode_utf8();
  void decode_utf16();
  void decode_legacy();
  void decode_iso_2022_jp();
  void anchor_at(std::size_t byte);
  std::size_t byte_offset(std::size_t text_offset) const;

  std::string_view m_bytes;
  Encoding m_encoding;
  std::string m_text;
  std::vector<Anchor> m_anchors;
};

/// A file that is not HTML, as UTF-8 without a byte order mark. A `<meta>` in it may be only an
/// example, so it counts only if the bytes are not UTF-8.
std::string as_utf8(std::string_view bytes);

/// Turns offsets into UTF-8 text, asked for in rising order, into positions.
class PositionCounter {
public:
  explicit PositionCounter(std::string_view text) : m_text(text) {}

  Position at(std::size_t offset);

private:
  std::string_view m_text;
  std::size_t m_offset = 0;
  Position m_position;
};

} // namespace vi::markup
