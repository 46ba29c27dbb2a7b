#include "markup/source_text.hpp"

#include "markup/characters.hpp"
#include "util/utf8.hpp"

#include <iconv.h>
#include <utf8cpp/utf8.h>

#include <array>
#include <cerrno>

namespace vi::markup {
namespace {

constexpr std::size_t k_longest_character = 4;

/// Converts to UTF-8. With an encoding that the system lacks, nothing converts.
class Converter {
public:
  enum class Result { converted, incomplete, invalid };

  explicit Converter(const std::string& from) : m_handle(::iconv_open("UTF-8", from.c_str())) {}
  Converter(const Converter&) = delete;
  Converter& operator=(const Converter&) = delete;
  ~Converter() {
    if (is_open()) {
      ::iconv_close(m_handle);
    }
  }

  /// Appends one character, if `bytes` are exactly that.
  Result append(std::string& text, std::string bytes) {
    if (!is_open()) {
      return Result::invalid;
    }
    std::array<char, 32> buffer{};
    char* input = bytes.data();
    char* output = buffer.data();
    std::size_t input_left = bytes.size();
    std::size_t output_left = buffer.size();
    ::iconv(m_handle, &input, &input_left, &output, &output_left);
    const bool incomplete = errno == EINVAL;
    // Some converters hold a letter back in case an accent follows.
    ::iconv(m_handle, nullptr, nullptr, &output, &output_left);
    if (input_left > 0) {
      return incomplete ? Result::incomplete : Result::invalid;
    }
    text.append(buffer.data(), output);
    return Result::converted;
  }

  /// Appends the character that `bytes` start with, and returns its length.
  std::size_t append_first(std::string& text, std::string_view bytes) {
    auto result = Result::incomplete;
    std::size_t length = 0;
    while (result == Result::incomplete && length < std::min(bytes.size(), k_longest_character)) {
      result = append(text, std::string(bytes.substr(0, ++length)));
    }
    if (result == Result::converted) {
      return length;
    }
    append_utf8(text, k_replacement_character);
    // A broken character never swallows ASCII.
    return length > 1 && !is_ascii(bytes[1]) ? 2 : 1;
  }

private:
  bool is_open() const {
    return reinterpret_cast<std::intptr_t>(m_handle) != -1;
  }

  iconv_t m_handle;
};

} // namespace

SourceText::SourceText(std::string_view bytes)
    : m_bytes(bytes), m_encoding(detect_encoding(bytes)), m_anchors{{0, m_encoding.bom_length}} {
  m_text.reserve(bytes.size());
  if (m_encoding.kind == Encoding::Kind::utf8) {
    decode_utf8();
  } else if (m_encoding.is_utf16()) {
    decode_utf16();
  } else if (m_encoding.kind == Encoding::Kind::iso_2022_jp) {
    decode_iso_2022_jp();
  } else {
    decode_legacy();
  }
}

std::string SourceText::splice(const std::vector<Edit>& edits) const {
  std::string output;
  output.reserve(m_bytes.size());
  std::size_t copied = 0;
  for (const auto& edit : edits) {
    output += m_bytes.substr(copied, byte_offset(edit.begin) - copied);
    copied = byte_offset(edit.end);
    if (!m_encoding.is_utf16()) {
      output += edit.ascii;
      continue;
    }
    const bool little = m_encoding.kind == Encoding::Kind::utf16le;
    for (const char byte : edit.ascii) {
      output += little ? byte : '\0';
      output += little ? '\0' : byte;
    }
  }
  return output.append(m_bytes.substr(copied));
}

void SourceText::decode_utf8() {
  auto copied = m_encoding.bom_length;
  for (auto offset = copied; offset < m_bytes.size();) {
    if (is_ascii(m_bytes[offset])) {
      ++offset;
      continue;
    }
    const auto character = util::first_utf8_character(m_bytes.substr(offset));
    if (!character.valid) {
      m_text += m_bytes.substr(copied, offset - copied);
      append_utf8(m_text, k_replacement_character);
      copied = offset + character.length;
      anchor_at(copied);
    }
    offset += character.length;
  }
  m_text += m_bytes.substr(copied);
}

void SourceText::decode_utf16() {
  const std::size_t low = m_encoding.kind == Encoding::Kind::utf16le ? 0 : 1;
  const auto unit_at = [&](std::size_t offset) -> char32_t {
    if (offset + 2 > m_bytes.size()) {
      return 0;
    }
    return static_cast<unsigned char>(m_bytes[offset + low]) +
           256U * static_cast<unsigned char>(m_bytes[offset + 1 - low]);
  };
  for (auto offset = m_encoding.bom_length; offset + 2 <= m_bytes.size();) {
    auto code_point = unit_at(offset);
    offset += 2;
    if (code_point < 0x80) {
      m_text += static_cast<char>(code_point);
      continue;
    }
    if ((code_point & 0xfc00U) == 0xd800 && (unit_at(offset) & 0xfc00U) == 0xdc00) {
      code_point = 0x10000 + ((code_point & 0x3ffU) << 10U) + (unit_at(offset) & 0x3ffU);
      offset += 2;
    }
    append_utf8(m_text, code_point);
    anchor_at(offset);
  }
}

void SourceText::decode_legacy() {
  Converter converter(m_encoding.converter);
  for (std::size_t offset = 0; offset < m_bytes.size();) {
    if (is_ascii(m_bytes[offset])) {
      m_text += m_bytes[offset++];
    } else {
      offset += converter.append_first(m_text, m_bytes.substr(offset));
      anchor_at(offset);
    }
  }
}

/// Between escape sequences, pairs of ASCII bytes, `<` among them, stand for other characters.
void SourceText::decode_iso_2022_jp() {
  constexpr std::size_t escape_length = 3;
  Converter converter(m_encoding.converter);
  std::string_view shift;
  for (std::size_t offset = 0; offset < m_bytes.size();) {
    const auto rest = m_bytes.substr(offset);
    const auto escape = rest.substr(0, escape_length);
    if (is_one_of(escape, {"\x1b(B", "\x1b(J"})) {
      shift = {};
      offset += escape_length;
      anchor_at(offset);
    } else if (is_one_of(escape, {"\x1b$B", "\x1b$@", "\x1b(I"})) {
      shift = escape;
      offset += escape_length;
    } else if (shift.empty() && is_ascii(rest.front())) {
      m_text += m_bytes[offset++];
    } else if (shift == "\x1b(I") {
      // Half-width katakana, which glibc would pass on as the ASCII that they are written in.
      const char byte = m_bytes[offset++];
      const bool is_kana = byte >= '!' && byte <= '_';
      append_utf8(m_text, is_kana ? 0xff61 + (byte - '!') : k_replacement_character);
      anchor_at(offset);
    } else {
      const auto character = rest.substr(0, shift.starts_with("\x1b$") ? 2 : 1);
      if (converter.append(m_text, std::string(shift).append(character)) !=
          Converter::Result::converted) {
        append_utf8(m_text, k_replacement_character);
      }
      offset += character.size();
      anchor_at(offset);
    }
  }
}

void SourceText::anchor_at(std::size_t byte) {
  // No edit starts between two characters beyond ASCII, so a run of them needs one anchor.
  if (m_anchors.size() > 1 &&
      std::ranges::none_of(text().substr(m_anchors.back().text), is_ascii)) {
    m_anchors.pop_back();
  }
  m_anchors.push_back({m_text.size(), byte});
}

std::size_t SourceText::byte_offset(std::size_t text_offset) const {
  const auto anchor =
      *std::prev(std::ranges::upper_bound(m_anchors, text_offset, {}, &Anchor::text));
  return anchor.byte + (text_offset - anchor.text) * (m_encoding.is_utf16() ? 2 : 1);
}

Position PositionCounter::at(std::size_t offset) {
  for (; m_offset < offset; ++m_offset) {
    const auto byte = static_cast<unsigned char>(m_text[m_offset]);
    if (byte == '\n' || (byte == '\r' && !matches_at(m_text, m_offset + 1, "\n"))) {
      m_position = {m_position.line + 1, 0};
    } else if ((byte & 0xc0U) != 0x80) {
      m_position.column += byte >= 0xf0 ? 2 : 1;
    }
  }
  return m_position;
}

std::string as_utf8(std::string_view bytes) {
  const bool is_plain = !utf8::starts_with_bom(bytes) && utf8::is_valid(bytes) &&
                        bytes.find('\0') == std::string_view::npos;
  return std::string(is_plain ? bytes : SourceText(bytes).text());
}

} // namespace vi::markup
