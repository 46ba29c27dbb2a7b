#pragma once

#include <optional>
#include <string>

namespace vi::cli {

struct ModelFlags {
  std::optional<std::string> agree;
  std::optional<std::string> withdraw;
};

/// Returns whether all that was tried has worked.
bool models(const ModelFlags& flags);

} // namespace vi::cli
