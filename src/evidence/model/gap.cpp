#include "evidence/model/gap.hpp"

#include "util/text.hpp"

#include <fmt/core.h>

#include "util/lists.hpp"
#include <algorithm>
#include <set>

namespace vi::evidence {
namespace {

constexpr std::size_t k_most_named = 3;
constexpr std::size_t k_max_name_bytes = 60;

std::string words_for(const Gap& gap) {
  constexpr std::array nouns{"what a frame shows",
                             "what a canvas shows",
                             "an image",
                             "a video's frame",
                             "a font",
                             "a stylesheet",
                             "a component's inside",
                             "a highlight on some words",
                             "the earlier state of a file, which is drawn as it is now"};
  const std::string noun = nouns.at(static_cast<std::size_t>(gap.kind));
  return gap.what ? fmt::format("{} ({})", noun, util::quote(*gap.what, k_max_name_bytes)) : noun;
}

} // namespace

std::optional<std::string> caption_for(const std::vector<Gap>& gaps) {
  std::vector<std::string> names;
  for (const auto& gap : gaps) {
    util::add_once(names, words_for(gap));
  }
  if (names.empty()) {
    return std::nullopt;
  }
  if (const auto count = names.size(); count > k_most_named) {
    names.resize(k_most_named);
    names.push_back(fmt::format("and {} more", count - k_most_named));
  }
  const auto* subject = std::ranges::all_of(gaps, &Gap::is_pictured)
                            ? "The picture has the tab's own pixels. The copy that is compared"
                            : "The picture";
  return fmt::format("{} lacks {}.", subject, util::join(names, "; "));
}

bool lack_alike(const std::vector<Gap>& one, const std::vector<Gap>& other, Gap::Kind kind) {
  const auto lacked = [kind](const std::vector<Gap>& gaps) {
    std::set<std::optional<std::string>> names;
    for (const auto& gap : gaps) {
      if (gap.kind == kind) {
        names.insert(gap.what);
      }
    }
    return names;
  };
  return lacked(one) == lacked(other);
}

} // namespace vi::evidence
