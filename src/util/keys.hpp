#pragma once

#include <map>
#include <set>

namespace vi::util {

template <class Key, class Value>
std::set<Key> keys_of(const std::map<Key, Value>& map) {
  std::set<Key> keys;
  for (const auto& entry : map) {
    keys.insert(entry.first);
  }
  return keys;
}

} // namespace vi::util
