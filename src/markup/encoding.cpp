#include "markup/encoding.hpp"

#include "markup/characters.hpp"
#include "markup/tokenizer.hpp"
#include "util/text.hpp"
#include "util/utf8.hpp"

#include <array>
#include <optional>

namespace vi::markup {
namespace {

/// A `<meta>` after the head counts only this near the start.
constexpr std::size_t k_max_late_meta_offset = 1024;
constexpr std::size_t k_sample_bytes = 4096;

struct Family {
  std::string_view converter;
  std::string_view labels;
};

/// Browsers read several of these labels as a superset of what the label says.
constexpr std::array k_families{
    Family{"UTF-8", "utf-8 utf8 unicode-1-1-utf-8 unicode11utf8 unicode20utf8 x-unicode20utf8 "
                    // A declaration that could be read as ASCII is not in UTF-16.
                    "utf-16 utf-16le utf-16be unicode ucs-2 csunicode iso-10646-ucs-2"},
    Family{"CP1252", "windows-1252 cp1252 x-cp1252 iso-8859-1 iso8859-1 iso88591 iso_8859-1 latin1 "
                     "l1 ascii us-ascii ansi_x3.4-1968 cp819 ibm819 csisolatin1 x-user-defined"},
    Family{"CP932", "shift_jis shift-jis sjis x-sjis ms932 ms_kanji csshiftjis windows-31j"},
    Family{"EUC-JP", "euc-jp x-euc-jp cseucpkdfmtjapanese"},
    Family{"ISO-2022-JP", "iso-2022-jp csiso2022jp"},
    Family{"GB18030", "gbk gb18030 gb2312 gb_2312 gb_2312-80 x-gbk chinese csgb2312 iso-ir-58"},
    Family{"BIG5-HKSCS", "big5 big5-hkscs cn-big5 csbig5 x-x-big5"},
    Family{"CP949", "euc-kr ks_c_5601-1987 ks_c_5601-1989 ksc5601 ksc_5601 korean windows-949"},
    Family{"CP874", "windows-874 dos-874 tis-620 iso-8859-11"},
    Family{"CP866", "ibm866 cp866 866"},
    Family{"KOI8-R", "koi8-r koi8 koi koi8_r cskoi8r"},
    Family{"KOI8-U", "koi8-u koi8-ru"},
    Family{"MACINTOSH", "macintosh mac x-mac-roman csmacintosh"},
    Family{"MACCYRILLIC", "x-mac-cyrillic x-mac-ukrainian"},
    Family{"ISO-8859-8", "iso-8859-8-i iso-8859-8-e logical visual hebrew"},
};

/// Single-byte families whose members iconv knows by their labels.
constexpr std::array<std::string_view, 6> k_numbered_families{
    "windows-125", "cp125", "iso-8859-", "iso8859-", "iso_8859-", "latin"};

std::optional<Encoding> encoding_named(std::string_view given) {
  const auto label = util::to_lower(util::trim(given));
  for (const auto& family : k_families) {
    const auto labels = util::split(family.labels, ' ');
    if (std::ranges::find(labels, label) != labels.end()) {
      auto kind = family.converter == "UTF-8" ? Encoding::Kind::utf8 : Encoding::Kind::legacy;
      kind = family.converter == "ISO-2022-JP" ? Encoding::Kind::iso_2022_jp : kind;
      const auto canonical = family.converter == "ISO-8859-8" ? label : labels.front();
      return Encoding{kind, std::string(canonical), std::string(family.converter)};
    }
  }
  for (const auto prefix : k_numbered_families) {
    if (label.starts_with(prefix) && util::parse_integer(label.substr(prefix.size()))) {
      return Encoding{Encoding::Kind::legacy, label, label};
    }
  }
  return std::nullopt;
}

/// The encoding that follows `key=` in lower-case `text`.
std::optional<Encoding> encoding_after(std::string_view key, std::string_view text) {
  const auto found = text.find(key);
  if (found == std::string_view::npos) {
    return std::nullopt;
  }
  const auto equals = skip_spaces(text, found + key.size());
  const auto begin = text.find_first_not_of(" \t\r\n\"'", equals + 1);
  if (!matches_at(text, equals, "=") || begin == std::string_view::npos) {
    return std::nullopt;
  }
  return encoding_named(text.substr(begin, skip_to(text, begin, " \t\r\n\"';") - begin));
}

std::optional<Encoding> encoding_of_meta(const Tag& meta) {
  if (meta.find("charset") != nullptr) {
    return encoding_named(meta.value("charset"));
  }
  if (meta.keyword("http-equiv") == "content-type") {
    return encoding_after("charset", meta.keyword("content"));
  }
  return std::nullopt;
}

std::optional<Encoding> marked_encoding(std::string_view bytes) {
  if (bytes.starts_with("\xef\xbb\xbf")) {
    return Encoding{Encoding::Kind::utf8, "utf-8", "UTF-8", 3};
  }
  // Without a mark, UTF-16 shows in the zero bytes of the markup that a page starts with.
  const auto starts_wide = [&](std::size_t low) {
    return bytes.size() >= 4 && bytes[1 - low] == 0 && bytes[3 - low] == 0 &&
           (bytes[low] == '<' || is_space(bytes[low])) && bytes[low + 2] != 0;
  };
  if (const bool marked = bytes.starts_with("\xff\xfe"); marked || starts_wide(0)) {
    return Encoding{Encoding::Kind::utf16le, "utf-16le", "UTF-16LE", marked ? 2U : 0U};
  }
  if (const bool marked = bytes.starts_with("\xfe\xff"); marked || starts_wide(1)) {
    return Encoding{Encoding::Kind::utf16be, "utf-16be", "UTF-16BE", marked ? 2U : 0U};
  }
  return std::nullopt;
}

} // namespace

std::optional<Encoding> declared_encoding(std::string_view html) {
  Tokenizer tokenizer(html);
  bool in_head = true;
  while (const auto* tag = tokenizer.next()) {
    if (!in_head && tag->begin >= k_max_late_meta_offset) {
      break;
    }
    if (tag->name == "meta" && !tag->is_end) {
      if (auto encoding = encoding_of_meta(*tag)) {
        return encoding;
      }
    }
    const bool opens_head = !tag->is_end && is_one_of(tag->name, {"html", "head"});
    in_head &= opens_head || is_one_of(tag->name, {"meta", "title", "link", "style", "script",
                                                   "noscript", "base", "object"});
  }
  if (html.starts_with("<?xml")) {
    return encoding_after("encoding", html.substr(0, html.find('>')));
  }
  return std::nullopt;
}

Encoding detect_encoding(std::string_view html) {
  if (auto marked = marked_encoding(html)) {
    return *marked;
  }
  if (auto declared = declared_encoding(html)) {
    return *declared;
  }
  // The detectors of uchardet and ICU both take some valid UTF-8 pages for a single-byte encoding.
  std::size_t sequences = 0;
  std::size_t errors = 0;
  for (std::size_t offset = 0; offset < html.size();) {
    const auto character = util::first_utf8_character(html.substr(offset));
    sequences += character.valid && character.length > 1 ? 1 : 0;
    errors += character.valid ? 0 : 1;
    offset += character.length;
  }
  // Browsers recognise UTF-8 in a file, even with a stray byte, but never in a response.
  if (sequences > 2 * errors) {
    return {Encoding::Kind::utf8, "utf-8", "UTF-8"};
  }
  if (errors == 0 && html.find("\x1b$B") != std::string_view::npos) {
    return {Encoding::Kind::iso_2022_jp, "iso-2022-jp", "ISO-2022-JP"};
  }
  return {Encoding::Kind::legacy, errors == 0 ? "windows-1252" : "", "CP1252"};
}

bool looks_binary(std::string_view bytes) {
  // A PDF may be all text for longer than the sample.
  if (bytes.starts_with("%PDF-")) {
    return true;
  }
  const auto sample = bytes.substr(0, k_sample_bytes);
  const auto encoding = marked_encoding(sample).value_or(Encoding{});
  const std::size_t width = encoding.is_utf16() ? 2 : 1;
  const std::size_t low = encoding.kind == Encoding::Kind::utf16be ? 1 : 0;
  std::size_t controls = 0;
  for (std::size_t offset = 0; offset + width <= sample.size(); offset += width) {
    const char byte = sample[offset + low];
    const bool narrow = width == 1 || sample[offset + 1 - low] == 0;
    if (narrow && is_ascii(byte) && byte < ' ' && !is_space(byte) && byte != '\x1b') {
      ++controls;
    }
  }
  // One byte in ten of compressed data is a control. A page may hold a stray one or two.
  return controls > 2 && controls * 25 > sample.size() / width;
}

} // namespace vi::markup
