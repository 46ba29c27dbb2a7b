#pragma once

#include "client/control.hpp"
#include "service/context.hpp"
#include "store/sessions.hpp"

namespace vi::service {

/// Opens an artifact's session, or reopens the one that it has.
client::Opened open_session(Context& context, const client::OpenRequest& request);

/// The session, if `capability` is its own.
store::Session authorize(Context& context, std::string_view session_id,
                         std::string_view capability);

std::string review_url(const Context& context, const store::Session& session);

/// The artifact's revision on disk now, or the last one seen if it cannot be read.
std::string current_revision(Context& context, const store::Session& session);

annotation::ArtifactIdentity identity_of(const store::Session& session, std::string revision);

/// Needs no running service, and so leaves `tabs` at 0.
std::vector<client::SessionSummary> summarize_sessions(store::Store& store);

std::vector<client::SessionSummary> list_sessions(Context& context);

} // namespace vi::service
