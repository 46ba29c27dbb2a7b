#include "artifact/common/artifact.hpp"

#include "annotation/source_context.hpp"
#include "artifact/serving/access.hpp"
#include "store/database/attempt.hpp"
#include "util/crypto.hpp"
#include "util/text.hpp"
#include "util/url.hpp"

namespace vi::artifact {
namespace {

/// An archive's id is short, since it shares one DNS label with the gateway's secret.
constexpr std::size_t k_id_digits = 24;

std::string id_of(const store::Manifest& manifest) {
  auto listing = manifest.revision;
  for (const auto& file : manifest.files) {
    listing += "\n" + util::percent_encode_path(file.path) + " " + file.content + " " +
               util::percent_encode_path(file.document.native());
  }
  return util::sha256_hex(listing).substr(0, k_id_digits);
}

/// The place that is particular to a stamp's element, if that place is exact.
std::optional<annotation::SourceProvenance> exact_place_to_edit(const CheckedStamp& checked) {
  auto place = checked.provenance;
  const auto* use =
      checked.context ? annotation::particular_use(checked.context->used_at) : nullptr;
  if (use != nullptr && use->confidence == annotation::Confidence::exact) {
    return annotation::SourceProvenance{
        .file = use->file, .line = use->line, .column = use->column, .adapter = place.adapter};
  }
  return checked.is_exact ? std::optional(std::move(place)) : std::nullopt;
}

} // namespace

Artifact::Artifact(Surroundings surroundings, store::Session session)
    : m_surroundings(std::move(surroundings)), m_session(std::move(session)),
      m_documents(m_surroundings.storage, m_session.id) {}

std::string Artifact::current_revision() {
  if (auto state = watcher().refresh(); !state.revision.empty()) {
    return std::move(state.revision);
  }
  auto transaction = begin();
  return store::get_session(transaction, m_session.id).revision;
}

std::set<std::string> Artifact::changed_files(const std::string& before,
                                              const std::string& after) const {
  if (before == after) {
    return {};
  }
  auto transaction = begin();
  revision_of(transaction, before);
  revision_of(transaction, after);
  const auto paths = store::differing_paths(transaction, m_session.id, before, after);
  return {paths.begin(), paths.end()};
}

std::string Artifact::origin_of_archive(const std::string& archive) const {
  return archive_origin(archive, m_served.archive_secret, m_served.port);
}

void Artifact::establish_provenance(annotation::Subject& subject) {
  using annotation::Confidence;
  const auto check = stamp_check(subject.revision);
  for (auto& pointed : subject.targets) {
    auto& target = pointed.target;
    target.source_provenance.reset();
    target.provenance_confidence = Confidence::unavailable;
    pointed.source_context.reset();
    const auto& selected = target.rendered_grounding.text_evidence;
    const bool is_selection = target.kind == annotation::TargetKind::text_range;
    const auto words =
        (selected ? selected->exact_text : std::nullopt).value_or(pointed.description.words);
    if (const auto checked = pointed.stamp
                                 ? check({*pointed.stamp, target.target_id, words, is_selection})
                                 : std::nullopt) {
      // An Area is never exact, since no tag made it.
      const bool is_exact = checked->is_exact && target.kind != annotation::TargetKind::region;
      target.provenance_confidence = is_exact ? Confidence::exact : Confidence::inferred;
      target.source_provenance = checked->provenance;
      pointed.source_context = checked->context;
    }
    for (auto& enclosed :
         pointed.encloses ? std::span(*pointed.encloses) : std::span<annotation::Enclosed>()) {
      const auto checked =
          enclosed.stamp ? check({*enclosed.stamp, target.target_id, enclosed.description.words})
                         : std::nullopt;
      enclosed.source = checked ? exact_place_to_edit(*checked) : std::nullopt;
    }
  }
}

void Artifact::note_change() {
  m_edited_at = std::chrono::steady_clock::now();
  if (m_surroundings.on_change) {
    m_surroundings.on_change(watcher().state());
  }
}

bool Artifact::take_storage_reset() const {
  if (m_surroundings.storage == nullptr) {
    return false;
  }
  auto transaction = begin();
  auto session = store::get_session(transaction, m_session.id);
  if (!std::exchange(session.needs_storage_reset, false)) {
    return false;
  }
  store::save_session(transaction, session);
  store::try_commit(transaction);
  return true;
}

Archive Artifact::keep_archive(const store::Manifest& manifest) const {
  Archive archive{id_of(manifest), manifest.revision};
  auto transaction = begin();
  store::add_archive(transaction, m_session.id, archive.id, manifest);
  transaction.commit();
  return archive;
}

std::string Artifact::revision_of(store::Transaction& transaction,
                                  const std::string& archive) const {
  auto revision = store::revision_of_archive(transaction, m_session.id, archive);
  if (!revision) {
    throw util::not_found("No copy of this artifact is kept as " + util::quote(archive) + ".");
  }
  return std::move(*revision);
}

std::string path_in_project(const store::Session& session, const fs::path& path) {
  return path == session.project ? "" : path.lexically_relative(session.project).string();
}

} // namespace vi::artifact
