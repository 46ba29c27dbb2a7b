#pragma once

// The only place that asks which kind an artifact is.

#include "artifact/common/artifact.hpp"

namespace vi::artifact {

/// The session that a request would open, with only its kind and its places set. Fails, with the
/// reason, if the artifact cannot be reviewed. With a `store`, a review whose files have gone is
/// found too.
store::Session locate(const control::OpenRequest& request, store::Store* store,
                      const std::function<bool(int port)>& is_own_port);

/// The stored session of a located artifact, if it has been opened before.
std::optional<store::Session> find_session_of(store::Transaction& transaction,
                                              const store::Session& located);

/// Gives a stored session what a new opening asks for. Says whether it must be served afresh.
bool amend(store::Transaction& transaction, store::Session& session, const store::Session& located);

Names names_of(const store::Session& session);

/// A saved page's file name, or an app's or a site's host and port.
inline std::string display_name_of(const store::Session& session) {
  return session.location.filename();
}

annotation::ArtifactIdentity identity_of(const store::Session& session);

std::unique_ptr<Artifact> make_artifact(Surroundings surroundings, store::Session session);

/// An artifact for `Artifact::visit` alone, which needs no service and no store.
std::unique_ptr<Artifact> make_for_visit(store::Session session,
                                         markup::OriginUses allowed_origins);

} // namespace vi::artifact
