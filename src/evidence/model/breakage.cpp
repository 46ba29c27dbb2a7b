#include "evidence/model/breakage.hpp"

#include "util/text.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace vi::evidence {
namespace {

/// The list is capped, since the page can forge it.
constexpr std::size_t k_most_kept = 20;
constexpr std::size_t k_max_quoted_bytes = 160;

} // namespace

void describe(json::Object& object, Breakage& breakage) {
  object.field("kind", breakage.kind);
  object.field("what", breakage.what);
  object.field("page", breakage.page);
  object.field("script", breakage.script);
}

std::vector<Breakage> new_breakages(const std::vector<Breakage>& now,
                                    const std::vector<Breakage>& known) {
  auto ordered = now;
  // A failed update's error is logged too, and says more with its module's name.
  std::stable_partition(ordered.begin(), ordered.end(),
                        [](const auto& one) { return one.kind == Breakage::Kind::update; });
  std::vector<Breakage> found;
  for (auto& breakage : ordered) {
    const auto is_listed = [&](const std::vector<Breakage>& list) {
      return std::ranges::count(list, breakage.what, &Breakage::what) > 0;
    };
    if (found.size() < k_most_kept && !is_listed(known) && !is_listed(found)) {
      found.push_back(std::move(breakage));
    }
  }
  return found;
}

std::string sentence_for(const Breakage& breakage) {
  const auto quoted = util::quote(breakage.what, k_max_quoted_bytes);
  const auto page = util::quote(breakage.page, k_max_quoted_bytes);
  const auto script = breakage.script
                          ? "the script " + util::quote(*breakage.script, k_max_quoted_bytes)
                          : "a script";
  if (breakage.kind == Breakage::Kind::update) {
    return fmt::format("On {}, the update of {} fails, so the page runs old code: {}.", page,
                       script, quoted);
  }
  if (breakage.kind == Breakage::Kind::error || breakage.kind == Breakage::Kind::caught) {
    return fmt::format("On {}, {} throws {}.", page, script, quoted);
  }
  const auto* or_import = breakage.kind == Breakage::Kind::image ? "" : ", or one that it imports,";
  return fmt::format("On {}, the {} {}{} does not load.", page, json::name_of(breakage.kind),
                     quoted, or_import);
}

} // namespace vi::evidence
