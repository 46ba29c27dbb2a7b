#include "review/stills.hpp"

#include "store/tables/evidence.hpp"
#include "util/text.hpp"

#include <fmt/core.h>

namespace vi::review {
namespace {

constexpr std::size_t k_most_resources = 2000;
constexpr std::size_t k_most_blocked = 40;

/// Remote data can no more be allowed than a remote frame, and so counts as one.
markup::OriginUses blocked_in(const evidence::StillHead& head) {
  const auto names = names_of(markup::OriginUse{});
  markup::OriginUses blocked;
  for (const auto& [origin, uses] : head.blocked) {
    for (const auto& use : blocked.size() < k_most_blocked ? uses : std::vector<std::string>()) {
      const auto* name = std::ranges::find(names, use);
      blocked[origin].insert(name == names.end()
                                 ? markup::OriginUse::frame
                                 : static_cast<markup::OriginUse>(name - names.begin()));
    }
  }
  return blocked;
}

std::string archive_for(artifact::Artifact& artifact, const std::string& revision,
                        const std::string& route, evidence::StillHead& head) {
  std::erase_if(head.resources, [](const std::string& path) { return !path.starts_with('/'); });
  head.resources.resize(std::min(head.resources.size(), k_most_resources));
  auto archive =
      artifact.archive_at(revision, route, {head.resources.begin(), head.resources.end()});
  if (!archive) {
    throw util::conflict("The page changed before a record of it could be kept.");
  }
  return std::move(*archive);
}

} // namespace

std::string_view take_files(artifact::Artifact& artifact, const std::string& revision,
                            std::string_view posted) {
  if (!posted.starts_with('[')) {
    return posted;
  }
  const auto line = posted.substr(0, posted.find('\n'));
  auto heads = json::decode<std::vector<protocol::SuppliedFile>>(line, "The list of files");
  if (heads.size() > protocol::k_max_supplied_files) {
    throw util::too_large(
        fmt::format("A still may come with at most {} files.", protocol::k_max_supplied_files));
  }
  posted.remove_prefix(std::min(line.size() + 1, posted.size()));
  std::vector<artifact::SuppliedFile> files;
  for (auto& head : heads) {
    if (head.size < 0 || head.size > std::ssize(posted)) {
      throw util::invalid(
          "The files before the still do not have the sizes that their list gives.");
    }
    const auto bytes = posted.substr(0, static_cast<std::size_t>(head.size));
    posted.remove_prefix(bytes.size());
    files.push_back({std::move(head), bytes});
  }
  artifact.keep_supplied(revision, files);
  return posted;
}

void take_still(store::Storage& storage, artifact::Artifact& artifact,
                evidence::EvidenceSource& source, PostedStill still) {
  const auto& session = artifact.session();
  still.bytes.erase(0,
                    still.bytes.size() - take_files(artifact, still.revision, still.bytes).size());
  auto head = evidence::head_of(still.bytes);
  if (!still.target_id) {
    const bool is_declined = head.page_digest.empty() && !head.is_too_large;
    evidence::Glimpse glimpse{
        still.witness,   still.route,
        still.revision,  is_declined ? std::nullopt : std::optional(storage.blobs.put(still.bytes)),
        std::move(head), std::move(still.answers)};
    source.request(session.id, {.glimpses = {std::move(glimpse)}});
    return;
  }
  artifact.note_blocked(still.revision, blocked_in(head));
  artifact.keep_sources(*still.target_id, still.revision, head.sources);
  const auto archive = archive_for(artifact, still.revision, still.route, head);
  const store::Still kept{storage.blobs.put(still.bytes), archive, still.revision, false,
                          head.resources};
  auto transaction = storage.store.begin();
  store::add_still(transaction, session.id, *still.target_id, kept);
  const bool is_late = store::find_evidence(transaction, session.id, *still.target_id).has_value();
  transaction.commit();
  if (is_late) {
    source.request(session.id, {});
  }
}

StillScene prepare_to_draw(artifact::Artifact& artifact, const std::string& revision,
                           const std::string& route, std::string_view still) {
  auto head = evidence::head_of(still);
  return {archive_for(artifact, revision, route, head), head.conditions};
}

std::string still_in_session(store::Storage& storage, const std::string& session_id,
                             const std::string& target_id) {
  auto transaction = storage.store.begin();
  const auto still = store::find_still(transaction, session_id, target_id);
  transaction.commit();
  if (!still || !still->blob) {
    throw util::not_found("No copy of the page was kept for that target.");
  }
  return storage.blobs.get(*still->blob);
}

std::string picture_in_session(store::Storage& storage, const std::string& session_id,
                               const std::string& hash) {
  auto transaction = storage.store.begin();
  if (!store::has_picture(transaction, session_id, hash)) {
    throw util::not_found("This session has no picture " + util::quote(hash) + ".");
  }
  transaction.commit();
  return storage.pictures.get(hash);
}

} // namespace vi::review
