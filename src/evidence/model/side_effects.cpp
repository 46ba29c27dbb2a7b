#include "evidence/model/side_effects.hpp"

#include "util/crypto.hpp"

#include <algorithm>

namespace vi::evidence {
namespace {

using resolution::PageChangeKind;
using Notice = SideEffect::Notice;

constexpr std::size_t k_key_length = 16;

bool undoes(const SideEffect& later, const SideEffect& earlier) {
  const auto& one = later.change;
  const auto& other = earlier.change;
  if (one.changes.empty() && other.changes.empty()) {
    return one.label == other.label && one.kind != other.kind &&
           (one.kind == PageChangeKind::added || other.kind == PageChangeKind::added);
  }
  return one.selector == other.selector && later.width == earlier.width &&
         std::ranges::equal(one.changes, other.changes, [](const auto& back, const auto& forth) {
           return back.property == forth.property && back.before == forth.after &&
                  back.after == forth.before;
         });
}

} // namespace

void SideEffects::move_to(const std::string& new_base) {
  if (new_base == base) {
    return;
  }
  base = new_base;
  basis.clear();
  std::erase_if(entries, [](const SideEffect& entry) {
    return entry.is_earlier && entry.notice == Notice::dismissed;
  });
  for (auto& entry : entries) {
    entry.is_earlier = true;
    entry.notice = entry.notice == Notice::seen ? Notice::dismissed : entry.notice;
  }
}

void SideEffects::replace(std::vector<SideEffect> present) {
  std::vector<SideEffect> kept;
  for (auto& entry : present) {
    entry.key = util::sha256_hex(route + json::encode(entry.change)).substr(0, k_key_length);
    const auto known = std::ranges::find(entries, entry.key, &SideEffect::key);
    entry.notice = known == entries.end() ? Notice::unseen : known->notice;
  }
  for (auto& entry : entries) {
    if (!entry.is_earlier || std::ranges::count(present, entry.key, &SideEffect::key) > 0) {
      continue;
    }
    if (std::erase_if(present, [&](const SideEffect& later) { return undoes(later, entry); }) > 0) {
      entry.notice = Notice::dismissed;
    }
    kept.push_back(std::move(entry));
  }
  std::ranges::move(kept, std::back_inserter(present));
  entries = std::move(present);
}

std::vector<SideEffect> SideEffects::listed() const {
  auto shown = entries;
  std::erase_if(shown, [](const SideEffect& entry) { return entry.notice == Notice::dismissed; });
  return shown;
}

void describe(json::Object& object, SideEffect& effect) {
  object.field("change", effect.change);
  object.field("width", effect.width);
  object.field("key", effect.key);
  object.field("notice", effect.notice);
  object.field("isEarlier", effect.is_earlier);
}

void describe(json::Object& object, SideEffects& effects) {
  object.field("route", effects.route);
  object.field("base", effects.base);
  object.field("basis", effects.basis);
  object.field("entries", effects.entries);
}

} // namespace vi::evidence
