#pragma once

#include "artifact/app/live_artifact.hpp"
#include "artifact/site/site_watcher.hpp"

namespace vi::artifact {

/// A site in the person's own tab, which the extension shows to the service. The service never
/// contacts it: the tab supplies each still with its files, and nothing is loaded headless.
class SiteArtifact : public LiveArtifact {
public:
  static constexpr auto k_kind = store::SessionKind::site;

  static bool takes(const control::OpenRequest& request);
  static store::Session locate(const control::OpenRequest& request, store::Store* store,
                               const std::function<bool(int port)>& is_own_port);
  static std::optional<store::Session> find(store::Transaction& transaction,
                                            const store::Session& located);
  static bool amend(store::Transaction& transaction, store::Session& session,
                    const store::Session& located);
  static Names names_of(const store::Session& session);

  SiteArtifact(Surroundings surroundings, store::Session session);

  Watcher& watcher() override {
    return m_watcher;
  }

  void serve(net::Listener listener) override;
  void stop_serving() override;
  Visit visit(const std::string& route, int port) override;
  std::vector<std::string> remarks(const control::OpenRequest& request, bool is_new) override;
  std::vector<std::string> omissions(Audience audience) override;
  void note_reload() override;
  void complete_view(protocol::SessionView& view, const PageState& state) override;

  Archive archive_now(const std::string& route, const std::set<std::string>& paths) override;
  std::optional<std::string> archive_at(const std::string& revision, const std::string& route,
                                        const std::set<std::string>& paths) override;
  void keep_supplied(const std::string& revision, const std::vector<SuppliedFile>& files) override;
  browser::TabSettings tab_for_load(const std::string& archive) override;
  browser::TabSettings tab_for_still(const std::string& archive) override;

  std::optional<evidence::Reason> why_unfollowed(const annotation::PointedTarget& pointed) override;
  evidence::Reason why_unwitnessed(evidence::Reason usual) const override;

private:
  std::optional<browser::KeptFile> kept_file(const std::string& archive,
                                             std::string_view url) const;

  const markup::Origin m_origin;
  SiteWatcher m_watcher;
  /// Accepts nothing. Stills are drawn at an origin with this port, so no other program may have
  /// it.
  net::Listener m_reserved;
};

} // namespace vi::artifact
