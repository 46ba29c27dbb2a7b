#pragma once

// How the extension comes to a review: the person chooses a project for the site in their tab.

#include "review/opening.hpp"

namespace vi::review {

/// The projects to choose from: first those where an agent is running, then the one where the
/// extension was written, then those of earlier reviews.
std::vector<protocol::ProjectChoice> projects_for_sites(const OpeningParts& parts);

protocol::SiteOpened open_site(const OpeningParts& parts, const protocol::SiteRequest& request);

} // namespace vi::review
