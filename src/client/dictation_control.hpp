#pragma once

// The part of the private API about dictation. control.hpp has its rules.

#include "client/control.hpp"

namespace vi::client {

struct DictationRequest : Nothing {
  static constexpr std::string_view k_route = "/control/dictation";
  /// Which engine would be used, in words.
  using Answer = std::string;
};

} // namespace vi::client
