#pragma once

// A target gives any bytes to a parser, and throws if what comes back breaks a rule.

#include "util/failure.hpp"

#include <array>
#include <map>
#include <optional>
#include <string_view>
#include <vector>

namespace vi::fuzz {

using Run = void (*)(std::string_view input);

/// By name, which is also that of its folder in `inputs`.
const std::map<std::string, Run>& targets();

/// Each of these adds to `targets` before `main` starts.
struct Target {
  Target(const char* name, Run run);
};

/// Throws a std::logic_error that quotes `rule`, unless it holds.
void require(bool holds, const char* rule);

/// Nothing if `parse` refuses with a message. Outside this, even a Failure is a fault.
template <class Parse>
auto unless_refused(const Parse& parse) -> std::optional<decltype(parse())> {
  try {
    return parse();
  } catch (const util::Failure& failure) {
    require(*failure.what() != '\0', "a refusal says why");
    return std::nullopt;
  }
}

/// Takes what comes before the first separator off `rest`, with the separator.
std::string_view take_field(std::string_view& rest, char separator = '\n');

template <std::size_t count>
std::array<std::string_view, count> fields_of(std::string_view input, char separator = '\n') {
  std::array<std::string_view, count> fields;
  for (auto& field : fields) {
    field = &field == &fields.back() ? input : take_field(input, separator);
  }
  return fields;
}

/// Cut into at most some dozens of pieces, at places that depend on all of the input.
std::vector<std::string_view> pieces_of(std::string_view input);

/// Whether insertions alone can make `whole` of `part`.
bool is_subsequence(std::string_view part, std::string_view whole);

bool contains(std::string_view text, std::string_view part);
bool is_utf8(std::string_view text);
/// Whether it is ASCII with no space or control, as in a request line.
bool is_visible_ascii(std::string_view text);

} // namespace vi::fuzz
