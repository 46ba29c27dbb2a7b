#pragma once

#include "artifact/common/artifact.hpp"
#include "artifact/saved_page/archiver.hpp"
#include "artifact/saved_page/page_gateway.hpp"

namespace vi::artifact {

/// A file of any `document::Format`, and its local assets. page_opening.cpp has the functions that
/// open its review.
class SavedPageArtifact : public Artifact {
public:
  static constexpr auto k_kind = store::SessionKind::saved_page;

  static bool takes(const control::OpenRequest& request);
  static store::Session locate(const control::OpenRequest& request, store::Store* store,
                               const std::function<bool(int port)>& is_own_port);
  static std::optional<store::Session> find(store::Transaction& transaction,
                                            const store::Session& located);
  static bool amend(store::Transaction& transaction, store::Session& session,
                    const store::Session& located);
  static Names names_of(const store::Session& session);

  SavedPageArtifact(Surroundings surroundings, store::Session session);

  Watcher& watcher() override {
    return m_watcher;
  }
  bool is_live() const override {
    return false;
  }

  document::Format format() const override {
    return format_for(m_session.location);
  }

  void serve(net::Listener listener) override;
  void stop_serving() override;
  Visit visit(const std::string& route, int port) override;
  std::vector<std::string> remarks(const control::OpenRequest& request, bool is_new) override;
  std::vector<std::string> omissions(Audience audience) override;
  void note_blocked(const std::string& revision, const markup::OriginUses& blocked) override;
  void complete_view(protocol::SessionView& view, const PageState& state) override;

  Archive archive_now(const std::string& route, const std::set<std::string>& paths) override;
  std::optional<std::string> archive_at(const std::string& revision, const std::string& route,
                                        const std::set<std::string>& paths) override;
  bool lacks_copy(const std::string& archive, const std::string& path) override;
  browser::TabSettings tab_for_load(const std::string& archive) override;
  browser::TabSettings tab_for_still(const std::string& archive) override;

  StampCheck stamp_check(const std::string& revision) override;
  std::vector<fs::path> source_files(const std::vector<std::string>& paths) override;
  void place_styles(std::vector<annotation::StyleRule>& rules) override;
  std::string origins_mark() override;
  std::optional<fs::path> file_at(const std::string& path) override;

private:
  std::string keep_document(const fs::path& file, std::string_view html);
  ArchivedPath find_archived(const std::string& archive, const std::string& path) const;

  PageWatcher m_watcher;
  std::optional<Archiver> m_archiver;
  std::mutex m_blocked_mutex;
  /// A revision, and what a tab was kept from loading as it showed that revision.
  std::pair<std::string, markup::OriginUses> m_blocked;
  std::optional<Gateway> m_gateway;
};

} // namespace vi::artifact
