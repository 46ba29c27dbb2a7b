#include "briefing/briefing_inputs.hpp"

#include "annotation/requests.hpp"
#include "artifact/factory/kinds.hpp"
#include "briefing/evidence_lines.hpp"
#include "store/tables/annotations.hpp"

namespace vi::briefing {
namespace {

/// The path of a copy of the image with a file extension. Other programs know an image by the
/// ending of its name, which a blob lacks.
std::optional<std::string> path_of_original(const store::Storage& storage,
                                            const annotation::ReferenceImage& image) {
  const auto ending = "." + image.media_type.substr(image.media_type.find('/') + 1);
  const store::Blobs originals(storage.pictures.folder(), ending);
  try {
    if (!fs::exists(originals.path_of(image.sha256))) {
      originals.put(storage.blobs.get(image.sha256));
    }
    return originals.path_of(image.sha256).string();
  } catch (const util::Failure&) {
    // On a full disk the agent gets only the JPEG that was made of the image.
    return std::nullopt;
  }
}

} // namespace

BriefingInputs gather_inputs(store::Storage& storage, const std::string& session_id,
                             evidence::CurrentEvidence evidence, const std::string& envelope_id) {
  auto transaction = storage.store.begin();
  const auto annotations = envelope_id.empty() ? store::open_annotations(transaction, session_id)
                                               : store::annotations_in(transaction, envelope_id);
  transaction.commit();
  BriefingInputs inputs{std::move(evidence),
                        artifact::edited_documents(storage.store, annotations)};
  for (const auto& annotation : annotations) {
    for (const auto& image : annotation.images) {
      if (auto path = path_of_original(storage, image)) {
        inputs.originals[image.sha256] = std::move(*path);
      }
    }
  }
  return inputs;
}

BriefedEnvelope for_briefing(const store::Storage& storage, store::Transaction& transaction,
                             const std::string& session_id, const BriefingInputs& inputs,
                             std::vector<annotation::Annotation> annotations) {
  std::map<std::string, std::string> rejected_notes;
  std::map<std::string, TargetBrief> briefs;
  auto requests = inputs.evidence.state.judged;
  for (const auto& annotation : annotations) {
    if (has_requests(annotation.subject)) {
      requests[annotation.id].requests = evidence::requests_of(annotation, inputs.evidence);
    }
    for (const auto& evidence : evidence::evidence_on(transaction, annotation, inputs.evidence)) {
      briefs[evidence.target_id] = brief_of(evidence);
    }
    const auto& id = annotation.follows;
    if (const auto rejected = id ? store::find_annotation(transaction, *id) : std::nullopt) {
      const auto& turn = rejected->turn;
      const bool has_pictures = turn && !(turn->strokes.empty() && turn->shots.empty());
      rejected_notes[rejected->id] =
          (has_pictures ? "(get_intent_status on it has its ink and shots) " : "") + rejected->note;
    }
  }
  const auto session = store::get_session(transaction, session_id);
  auto names = artifact::names_of(session);
  return {
      .session_id = session_id,
      .project = session.project,
      .file = std::move(names.title),
      .route = std::move(names.implied_route),
      .revision = inputs.evidence.revision.empty() ? session.revision : inputs.evidence.revision,
      .annotations = std::move(annotations),
      .evidence = std::move(briefs),
      .rejected_notes = std::move(rejected_notes),
      .requests = std::move(requests),
      .edited_documents = inputs.edited_documents,
      .picture_path =
          [&storage](const std::string& hash) { return storage.pictures.path_of(hash).string(); },
      .originals = inputs.originals};
}

BriefedEnvelope load_for_briefing(const store::Storage& storage, store::Transaction& transaction,
                                  const std::string& session_id, const BriefingInputs& inputs,
                                  const std::string& envelope_id) {
  auto envelope = for_briefing(storage, transaction, session_id, inputs,
                               store::annotations_in(transaction, envelope_id));
  envelope.envelope_id = envelope_id;
  return envelope;
}

} // namespace vi::briefing
