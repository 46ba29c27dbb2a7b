#include "service/briefings.hpp"

#include "service/provenance.hpp"
#include "store/annotations.hpp"

namespace vi::service {

annotation::BriefedEnvelope for_briefing(const Context& context, store::Transaction& transaction,
                                         const store::Session& session,
                                         std::vector<annotation::Annotation> annotations) {
  auto edited = edited_documents(transaction, session.id, annotations);
  std::map<std::string, std::string> rejected_notes;
  for (const auto& annotation : annotations) {
    const auto& id = annotation.follows;
    if (const auto rejected = id ? store::find_annotation(transaction, *id) : std::nullopt) {
      rejected_notes[rejected->id] = rejected->note;
    }
  }
  return {.session_id = session.id,
          .project = session.project,
          .file = path_in_project(session, session.location),
          .route = artifact::route_of({session.location, session.root}),
          .revision = session.revision,
          .annotations = std::move(annotations),
          .rejected_notes = std::move(rejected_notes),
          .edited_documents = std::move(edited),
          .picture_path = [&context](const std::string& hash) {
            return context.pictures.path_of(hash).string();
          }};
}

annotation::BriefedEnvelope load_for_briefing(const Context& context,
                                              store::Transaction& transaction,
                                              const store::Session& session,
                                              const std::string& envelope_id) {
  auto envelope =
      for_briefing(context, transaction, session, store::annotations_in(transaction, envelope_id));
  envelope.envelope_id = envelope_id;
  return envelope;
}

} // namespace vi::service
