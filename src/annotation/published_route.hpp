#pragma once

#include <string>
#include <string_view>

namespace vi::annotation {

/// The route as an agent is told it: with `***` for each value in its query or fragment that is
/// named like a secret, as a form's password is. The store keeps it whole, to load the page again.
std::string published_route(std::string_view route);

} // namespace vi::annotation
