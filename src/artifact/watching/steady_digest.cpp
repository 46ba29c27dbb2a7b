#include "artifact/watching/steady_digest.hpp"

#include "util/blake3.hpp"
#include "util/system/clock.hpp"
#include "util/text.hpp"

#include <algorithm>
#include <array>

namespace vi::artifact {
namespace {

constexpr std::string_view k_digits = "0123456789";
constexpr std::string_view k_separators = " \t\r\n<>\"'`,\\";
constexpr std::size_t k_second_digits = 10;
constexpr std::size_t k_millisecond_digits = 13;
constexpr std::int64_t k_seconds_per_day = 86'400;

constexpr auto k_secret_names =
    std::to_array<std::string_view>({"nonce", "csrf", "xsrf", "authenticity_token", "_token"});
/// A secret is a long word that follows its name closely, as in `name="csrf" content="…"`.
constexpr std::size_t k_secret_length = 16;
constexpr std::size_t k_secret_reach = 2;

/// Each element is a word with the separators after it.
using Words = std::vector<std::string>;

std::size_t end_of_run(std::string_view text, std::size_t at, std::string_view characters) {
  return std::min(text.find_first_not_of(characters, at), text.size());
}

/// Whether `text` starts with `shape`, in which `0` is any digit.
bool has_shape(std::string_view text, std::string_view shape) {
  return text.size() >= shape.size() &&
         std::equal(shape.begin(), shape.end(), text.begin(), [](char wanted, char found) {
           return wanted == '0' ? found >= '0' && found <= '9' : wanted == found;
         });
}

/// The length of the time of day or the recent Unix time that starts `text`, or 0.
std::size_t time_length(std::string_view text) {
  for (const std::string_view shape :
       {"0000-00-00T00:00:00", "0000-00-00 00:00:00", "00:00:00", "0:00:00"}) {
    if (has_shape(text, shape)) {
      const bool has_fraction = has_shape(text.substr(shape.size()), ".0");
      return has_fraction ? end_of_run(text, shape.size() + 1, k_digits) : shape.size();
    }
  }
  const auto digits = end_of_run(text, 0, k_digits);
  if (digits != k_second_digits && digits != k_millisecond_digits) {
    return 0;
  }
  const auto seconds = util::parse_integer(text.substr(0, k_second_digits)).value_or(0);
  return std::abs(seconds - util::now() / 1000) < k_seconds_per_day ? digits : 0;
}

std::string without_times(std::string_view text) {
  std::string kept;
  while (!text.empty()) {
    const auto number = std::min(text.find_first_of(k_digits), text.size());
    kept += text.substr(0, number);
    text.remove_prefix(number);
    const auto time = time_length(text);
    const auto length = time > 0 ? time : end_of_run(text, 0, k_digits);
    kept += time > 0 ? "*" : text.substr(0, length);
    text.remove_prefix(length);
  }
  return kept;
}

bool names_secret(std::string_view word) {
  const auto lower = util::to_lower(word);
  return std::any_of(k_secret_names.begin(), k_secret_names.end(),
                     [&](auto name) { return lower.find(name) != std::string::npos; });
}

/// Drops an inline source map that ends a script. The map repeats the script in base64, where no
/// time could be found.
std::string_view without_source_map(std::string_view body) {
  const auto text = util::trim(body);
  const auto map = text.rfind("\n//# sourceMappingURL=data:");
  const bool is_last = map != std::string_view::npos && map == text.rfind('\n');
  return is_last ? text.substr(0, map) : text;
}

Words words_of(std::string_view body) {
  const auto whole = without_times(without_update_times(without_source_map(body)));
  Words words;
  std::size_t reach = 0;
  for (std::string_view text = whole; !text.empty();) {
    const auto word = text.substr(0, text.find_first_of(k_separators));
    const auto end = end_of_run(text, word.size(), k_separators);
    const bool is_name = names_secret(word);
    const bool is_secret = reach > 0 && !is_name && word.size() >= k_secret_length;
    words.emplace_back(is_secret ? "*" : text.substr(0, end));
    reach = is_name ? k_secret_reach : std::max<std::size_t>(reach, 1) - 1;
    text.remove_prefix(end);
  }
  return words;
}

std::string digest_of_words(const Words& words, const std::vector<std::size_t>& noise) {
  util::Blake3 hash;
  for (std::size_t place = 0; place < words.size(); ++place) {
    const bool is_noise = std::binary_search(noise.begin(), noise.end(), place);
    hash.update(is_noise ? std::string_view("*") : words[place]);
  }
  return hash.hex();
}

std::vector<std::size_t> noise_in(const Words& first, const Words& second, const Words& third) {
  std::vector<std::size_t> noise;
  for (std::size_t place = 0; place < first.size(); ++place) {
    if (first[place] != second[place] && second[place] != third[place]) {
      noise.push_back(place);
    }
  }
  return noise;
}

} // namespace

std::string without_update_times(std::string_view text) {
  std::string kept;
  std::size_t from = 0;
  for (auto at = text.find("t=", 1); at != std::string_view::npos; at = text.find("t=", at + 1)) {
    const char before = text[at - 1];
    const auto end = end_of_run(text, at + 2, k_digits);
    if ((before != '?' && before != '&') || end - at - 2 != k_millisecond_digits || at <= from) {
      continue;
    }
    const bool more_follows = text.substr(end).starts_with('&');
    kept += text.substr(from, at - from - (more_follows ? 0 : 1));
    from = end + (more_follows ? 1 : 0);
  }
  return kept.append(text.substr(from));
}

void SteadyDigest::take(std::string_view body, const Again& again) {
  if (m_shapeless) {
    return;
  }
  std::vector<Words> samples{words_of(body)};
  if (digest_of_words(samples.back(), m_noise) == m_value) {
    return;
  }
  while (samples.size() < 3) {
    const auto next = again();
    auto words = next ? words_of(*next) : samples.back();
    if (words == samples.back()) {
      m_noise.clear();
      m_value = digest_of_words(words, m_noise);
      return;
    }
    samples.push_back(std::move(words));
  }

  const bool first_fits = samples[0].size() == samples[1].size();
  const bool third_fits = samples[2].size() == samples[1].size();
  if (first_fits && third_fits) {
    m_noise = noise_in(samples[0], samples[1], samples[2]);
    m_value = digest_of_words(samples[2], m_noise);
  } else if (m_value.empty()) {
    m_shapeless = true;
    m_value = "shapeless";
  }
  // Otherwise an edit may have come between the samples, and the next `take` will tell.
}

} // namespace vi::artifact
