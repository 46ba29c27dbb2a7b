#include "artifact/factory/kinds.hpp"

#include "artifact/app/app_artifact.hpp"
#include "artifact/saved_page/saved_page_artifact.hpp"
#include "artifact/site/site_artifact.hpp"
#include "util/crypto.hpp"
#include <algorithm>

namespace vi::artifact {
namespace {

/// The static functions of a kind's class. kinds.hpp says what each does.
struct Kind {
  store::SessionKind stored_as;
  bool (*takes)(const control::OpenRequest&);
  decltype(&artifact::locate) locate;
  decltype(&artifact::find_session_of) find;
  decltype(&artifact::amend) amend;
  Names (*names_of)(const store::Session&);
  decltype(&artifact::make_artifact) make;
};

template <class Class>
constexpr Kind kind_of() {
  return {Class::k_kind,
          Class::takes,
          Class::locate,
          Class::find,
          Class::amend,
          Class::names_of,
          [](Surroundings surroundings, store::Session session) -> std::unique_ptr<Artifact> {
            return std::make_unique<Class>(std::move(surroundings), std::move(session));
          }};
}

/// A request goes to the first kind that takes it.
constexpr std::array k_kinds{
    kind_of<SiteArtifact>(),
    kind_of<AppArtifact>(),
    kind_of<SavedPageArtifact>(),
};

const Kind& kind_of(const store::Session& session) {
  return *std::ranges::find(k_kinds, session.kind, &Kind::stored_as);
}

} // namespace

store::Session locate(const control::OpenRequest& request, store::Store* store,
                      const std::function<bool(int port)>& is_own_port) {
  const auto* kind =
      std::ranges::find_if(k_kinds, [&](const Kind& each) { return each.takes(request); });
  return kind->locate(request, store, is_own_port);
}

std::optional<store::Session> find_session_of(store::Transaction& transaction,
                                              const store::Session& located) {
  return kind_of(located).find(transaction, located);
}

bool amend(store::Transaction& transaction, store::Session& session,
           const store::Session& located) {
  return kind_of(session).amend(transaction, session, located);
}

Names names_of(const store::Session& session) {
  return kind_of(session).names_of(session);
}

annotation::ArtifactIdentity identity_of(const store::Session& session) {
  using annotation::ArtifactKind;
  // The envelope has one kind for whatever a server sends.
  const bool is_saved = session.kind == store::SessionKind::saved_page;
  return {.id = session.artifact_id,
          .kind = is_saved ? ArtifactKind::saved_html : ArtifactKind::react_vite_app,
          .revision = session.revision,
          .display_name = display_name_of(session),
          .source_uri = names_of(session).source_uri};
}

std::unique_ptr<Artifact> make_artifact(Surroundings surroundings, store::Session session) {
  const auto make = kind_of(session).make;
  return make(std::move(surroundings), std::move(session));
}

std::unique_ptr<Artifact> make_for_visit(store::Session session,
                                         markup::OriginUses allowed_origins) {
  session.gateway_token = util::random_secret();
  // `locate` has already refused the service's own ports.
  return make_artifact({.is_own_port = [](int /*port*/) { return false; },
                        .allowed_origins =
                            [allowed = std::move(allowed_origins)] {
                              return allowed;
                            }},
                       std::move(session));
}

} // namespace vi::artifact
