#pragma once

#include "artifact/app/app_gateway.hpp"
#include "artifact/app/live_artifact.hpp"

namespace vi::artifact {

/// A running app. Its earlier code cannot be run again, so its archive is only what its stills
/// need: the stylesheets, images and fonts of one revision. app_opening.cpp has the functions that
/// open its review.
class AppArtifact : public LiveArtifact {
public:
  static constexpr auto k_kind = store::SessionKind::app;

  static bool takes(const control::OpenRequest& request);
  static store::Session locate(const control::OpenRequest& request, store::Store* store,
                               const std::function<bool(int port)>& is_own_port);
  static std::optional<store::Session> find(store::Transaction& transaction,
                                            const store::Session& located);
  static bool amend(store::Transaction& transaction, store::Session& session,
                    const store::Session& located);
  static Names names_of(const store::Session& session);

  AppArtifact(Surroundings surroundings, store::Session session);

  Watcher& watcher() override {
    return m_watcher;
  }

  void serve(net::Listener listener) override;
  void stop_serving() override;
  Visit visit(const std::string& route, int port) override;
  std::vector<std::string> remarks(const control::OpenRequest& request, bool is_new) override;
  void complete_view(protocol::SessionView& view, const PageState& state) override;

  Archive archive_now(const std::string& route, const std::set<std::string>& paths) override;
  std::optional<std::string> archive_at(const std::string& revision, const std::string& route,
                                        const std::set<std::string>& paths) override;
  browser::TabSettings tab_for_load(const std::string& archive) override;
  browser::TabSettings tab_for_still(const std::string& archive) override;

  std::optional<evidence::Reason> why_unfollowed(const annotation::PointedTarget& pointed) override;

private:
  Archive archive_of(const std::string& revision, std::set<std::string> targets);
  std::optional<store::ArchivedFile> copy_of(const std::string& target) const;
  std::optional<ArchivedResponse> find_archived(const std::string& archive,
                                                const std::string& target) const;

  DevServer m_server;
  AppWatcher m_watcher;
  std::optional<AppGateway> m_gateway;
};

} // namespace vi::artifact
