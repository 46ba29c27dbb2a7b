#pragma once

#include "util/failure.hpp"

namespace vi::service {

/// The failure without that origin in its message. An archive's origin is a secret, and messages
/// reach the agent and the log.
inline util::Failure without_origin(const util::Failure& failure, const std::string& origin) {
  std::string reason = failure.what();
  if (const auto at = reason.find(origin); at != std::string::npos) {
    reason.erase(at, origin.size());
  }
  return {failure.kind(), reason};
}

} // namespace vi::service
