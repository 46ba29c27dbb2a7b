#include "browser/breakages.hpp"

#include "browser/probe.hpp"
#include "util/text.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace vi::browser {
namespace {

/// The page can forge the list.
constexpr std::size_t k_most_kept = 20;
constexpr std::size_t k_max_quoted_bytes = 160;

enum class Kind { stylesheet, script, image, error };

constexpr auto names_of(Kind /*unused*/) {
  return std::array{"stylesheet", "script", "image", "error"};
}

/// web/probe/breakages.ts is its other side.
struct Breakage {
  Kind kind = Kind::error;
  std::string what;
  std::string page;
  std::optional<std::string> script;
};

void describe(json::Object& object, Breakage& breakage) {
  object.field("kind", breakage.kind);
  object.field("what", breakage.what);
  object.field("page", breakage.page);
  object.field("script", breakage.script);
}

std::string sentence_for(const Breakage& breakage) {
  const auto quoted = util::quote(breakage.what, k_max_quoted_bytes);
  const auto page = util::quote(breakage.page, k_max_quoted_bytes);
  if (breakage.kind == Kind::error) {
    const auto script = breakage.script
                            ? "the script " + util::quote(*breakage.script, k_max_quoted_bytes)
                            : "a script";
    return fmt::format("On {}, {} throws {}.", page, script, quoted);
  }
  const auto* or_import = breakage.kind == Kind::image ? "" : ", or one that it imports,";
  return fmt::format("On {}, the {} {}{} does not load.", page, json::name_of(breakage.kind),
                     quoted, or_import);
}

} // namespace

std::vector<std::string> breakages_in(Tab& tab) {
  std::vector<std::string> sentences;
  for (const auto& breakage : ask_probe_for<std::vector<Breakage>>(tab, "breakages")) {
    auto sentence = sentence_for(breakage);
    if (sentences.size() < k_most_kept && std::ranges::count(sentences, sentence) == 0) {
      sentences.push_back(std::move(sentence));
    }
  }
  return sentences;
}

} // namespace vi::browser
