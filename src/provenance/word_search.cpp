#include "provenance/word_search.hpp"

#include "markup/characters.hpp"
#include "provenance/tag_fit.hpp"
#include "util/text.hpp"
#include "util/utf8.hpp"

namespace vi::provenance {
namespace {

constexpr auto k_none = std::string_view::npos;
/// Beyond this, a tag's content is more likely about something else.
constexpr std::size_t k_reach_into_content = 400;
/// A text that starts with this many bytes of the words is taken for them, whatever follows.
constexpr std::size_t k_telling_bytes = 32;
/// The same, for a text that goes on with a placeholder, as "Welcome back, {name}" does.
constexpr std::size_t k_telling_bytes_before_placeholder = 6;
constexpr std::size_t k_most_matches = 200;

/// How far away the element's neighbouring words may be: in its own entry, and in its list.
constexpr std::size_t k_reach_of_entry = 200;
constexpr std::size_t k_reach_of_list = 1500;
constexpr int k_weight_of_own_file = 3;
constexpr int k_weight_of_key = 6;

bool is_among(std::string_view bytes, char byte) {
  return bytes.find(byte) != k_none;
}

/// How many bytes of `text` and of `words` are the same words. White space may differ, and `text`
/// may escape a character.
std::pair<std::size_t, std::size_t> shared_start(std::string_view text, std::string_view words) {
  std::size_t in_text = 0;
  std::size_t in_words = 0;
  while (in_text < text.size() && in_words < words.size()) {
    const auto rest = text.substr(in_text, 10);
    if (markup::is_space(rest.front()) && words[in_words] == ' ') {
      in_text = markup::skip_spaces(text, in_text);
      ++in_words;
    } else if (rest.front() == '&' && rest.find(';') < rest.find(' ') &&
               !markup::is_letter(words[in_words])) {
      in_text += rest.find(';') + 1;
      in_words += util::first_utf8_character(words.substr(in_words)).length;
    } else if (rest.front() == words[in_words]) {
      ++in_text;
      ++in_words;
    } else if (rest.front() == '\\') {
      ++in_text;
    } else {
      break;
    }
  }
  return {in_text, in_words};
}

enum class Quotes { needed, optional };

/// Whether a whole value starts after `before`: a string, the text of a tag, or a field of data.
bool starts_value(std::string_view before, Quotes quotes) {
  const auto last = before.find_last_not_of(markup::k_spaces);
  if (last == k_none || is_among(">}", before[last])) {
    return true;
  }
  return (last + 1 == before.size() && is_among("\"'`", before[last])) ||
         (quotes == Quotes::optional &&
          (is_among(":=,|-#*[", before[last]) || before.ends_with('\n')));
}

bool ends_value(std::string_view after, Quotes quotes) {
  const auto next = markup::skip_spaces(after, 0);
  return next == after.size() || is_among("\"'`<{", after[next]) ||
         (quotes == Quotes::optional &&
          (is_among(",|]", after[next]) || is_among("\r\n", after[0])));
}

/// The places in `text` where the words are a whole value.
std::vector<std::string_view> find_words(std::string_view text, std::string_view words,
                                         Quotes quotes) {
  const bool is_cut = words.ends_with(k_ellipsis);
  words.remove_suffix(is_cut ? k_ellipsis.size() : 0);
  const auto first = words.substr(0, words.find_first_of(" '\"&<>", 1));
  std::vector<std::string_view> found;
  for (auto at = text.find(first); !first.empty() && at != k_none && found.size() < k_most_matches;
       at = text.find(first, at + 1)) {
    const auto [in_text, in_words] = shared_start(text.substr(at), words);
    const auto after = text.substr(at + in_text);
    const bool has_placeholder = in_words >= k_telling_bytes_before_placeholder &&
                                 in_words < words.size() && !after.empty() &&
                                 is_among("{%$#", after.front());
    const bool is_whole = in_words == words.size() && ends_value(after, quotes);
    if ((is_whole || in_words >= k_telling_bytes || has_placeholder) &&
        starts_value(text.substr(0, at), quotes)) {
      found.push_back(text.substr(at, in_text));
    }
  }
  return found;
}

/// A count or a sign is written in too many places to be searched for.
bool is_telling(std::string_view words) {
  const auto is_in_word = [](char byte) {
    return markup::is_letter(byte) || !markup::is_ascii(byte);
  };
  return words.size() >= (std::ranges::any_of(words, is_in_word) ? 2 : 4);
}

/// Whether the words are the text of an element's tag, which is then another element than ours.
bool is_text_of_element(const SourceFile& file, std::string_view match) {
  return std::ranges::any_of(file.tags(), [&](const WrittenTag& tag) {
    return tag.is_element() && util::trim(tag.content).data() == match.data();
  });
}

/// Whether the match is the value of that key, as in `"title": "Orders"`.
bool is_value_of(std::string_view key, const SourceFile& file, std::string_view match) {
  const auto before = file.text().substr(0, match.data() - file.text().data());
  return !key.empty() && before.substr(0, before.find_last_not_of("\"'`:= \t") + 1).ends_with(key);
}

int support_for(const SourceFile& file, std::string_view match, const annotation::Traits& traits,
                const std::vector<const SourceFile*>& own_files) {
  const auto at = static_cast<std::size_t>(match.data() - file.text().data());
  const auto has_within = [&](std::size_t reach, const std::string& words) {
    const auto begin = at - std::min(at, reach);
    const auto around = file.text().substr(begin, at - begin + match.size() + reach);
    return !find_words(around, words, Quotes::optional).empty();
  };
  int support = 0;
  for (const auto& words : traits.near_words) {
    if (words != traits.words && is_telling(words) && has_within(k_reach_of_list, words)) {
      support += has_within(k_reach_of_entry, words) ? 3 : 2;
    }
  }
  const auto is_own = [&](const SourceFile* own) {
    return own->path() == file.path();
  };
  const auto imports_it = [&](const SourceFile* own) {
    return own->text().find("/" + std::string(file.stem())) != k_none;
  };
  if (std::ranges::any_of(own_files, is_own)) {
    return support + k_weight_of_own_file;
  }
  return support + (std::ranges::any_of(own_files, imports_it) ? 1 : 0);
}

} // namespace

std::string_view words_in(const WrittenTag& tag, std::string_view words) {
  const auto near = tag.whole().substr(0, tag.start.size() + k_reach_into_content);
  const auto found = find_words(near, words, Quotes::needed);
  return found.empty() ? std::string_view() : found.front();
}

FoundWords search_words(const SourceFiles& files, const annotation::Traits& traits,
                        const std::vector<const SourceFile*>& own_files, std::string_view key) {
  if (!is_telling(traits.words)) {
    return {};
  }
  std::vector<annotation::SourcePlace> best;
  int most = 0;
  std::size_t matches = 0;
  for (const auto& file : files) {
    const auto quotes = is_data_file(file->path()) ? Quotes::optional : Quotes::needed;
    for (const auto match : find_words(file->text(), traits.words, quotes)) {
      if (++matches > k_most_matches) {
        return {};
      }
      if (is_text_of_element(*file, match)) {
        continue;
      }
      const int support = support_for(*file, match, traits, own_files) +
                          (is_value_of(key, *file, match) ? k_weight_of_key : 0);
      if (support > most) {
        best.clear();
        most = support;
      }
      if (support == most) {
        best.push_back(file->place_of(match));
      }
    }
  }
  // Three places that nothing tells apart are no better than a search of the agent's own.
  return best.size() > 2 ? FoundWords() : FoundWords{best, most > 0};
}

} // namespace vi::provenance
