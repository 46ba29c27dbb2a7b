#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <vector>

namespace vi::util {

/// The items of a list that may be absent.
template <class Item>
std::span<const Item> items_of(const std::optional<std::vector<Item>>& list) {
  return list ? std::span(*list) : std::span<const Item>();
}

/// Nothing for an empty list, so that JSON leaves it out.
template <class Item>
std::optional<std::vector<Item>> unless_empty(std::vector<Item> list) {
  return list.empty() ? std::nullopt : std::optional(std::move(list));
}

template <class List, class Item>
bool contains(const List& list, const Item& item) {
  return std::ranges::find(list, item) != std::ranges::end(list);
}

/// Appends the item unless the list has it.
template <class Item>
void add_once(std::vector<Item>& list, std::type_identity_t<Item> item) {
  if (!contains(list, item)) {
    list.push_back(std::move(item));
  }
}

} // namespace vi::util
