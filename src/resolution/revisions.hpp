#pragma once

#include "resolution/mapping.hpp"

#include <set>

namespace vi::resolution {

/// What the parts of a Comparison work on.
struct Revisions {
  const Outline& before;
  const Outline& after;
  const Mapping& mapping;
  const std::set<std::string>& changed_files;
};

/// An element in both. Either is `k_no_node` where it does not exist.
struct Pair {
  NodeIndex before = k_no_node;
  NodeIndex after = k_no_node;

  bool operator==(const Pair&) const = default;
};

inline bool is_located(Outcome outcome) {
  return outcome == Outcome::matched || outcome == Outcome::recovered;
}

} // namespace vi::resolution
