#pragma once

#include "client/control.hpp"
#include "service/context.hpp"
#include "store/sessions.hpp"

namespace vi::service {

/// The session, if `capability` is its own.
store::Session authorize(Context& context, std::string_view session_id,
                         std::string_view capability);

std::string review_url(const Context& context, const store::Session& session);

/// The artifact's revision on disk now, or the last one seen if it cannot be read.
std::string current_revision(Context& context, const store::Session& session);

/// A saved page's file name, or an app's host and port.
std::string display_name_of(const store::Session& session);

/// Where the stage starts.
std::string home_route_of(const store::Session& session);

annotation::ArtifactIdentity identity_of(const store::Session& session, std::string revision);

/// Needs no running service, and so leaves `tabs` at 0.
std::vector<client::SessionSummary> summarize_sessions(store::Store& store);

std::vector<client::SessionSummary> list_sessions(Context& context);

} // namespace vi::service
