#pragma once

#include "util/failure.hpp"

namespace vi::util {

/// The failure without that origin in its message. An archive's origin is a secret, and messages
/// reach the agent and the log.
inline Failure without_origin(const Failure& failure, const std::string& origin) {
  std::string reason = failure.what();
  if (const auto at = reason.find(origin); at != std::string::npos) {
    reason.erase(at, origin.size());
  }
  return {failure.kind(), reason};
}

} // namespace vi::util
