#pragma once

#include "artifact/references.hpp"

#include <map>
#include <set>

namespace vi::gateway {

/// Remote origins, and what each may be loaded as.
using AllowedOrigins = std::map<std::string, std::set<artifact::Use>>;

/// The `Content-Security-Policy` of every response. The page's own files and whatever it makes in
/// memory work. Data requests, form posts and remote origins beyond `allowed` do not.
std::string content_policy(const std::string& shell_origin, const AllowedOrigins& allowed = {});

} // namespace vi::gateway
