#include "annotation/compose.hpp"

namespace vi::annotation {
namespace {

/// What the published format has no field for.
struct AnnotationExtension {
  std::string route;
  Viewport viewport;
  std::optional<std::string> follows;
};

struct OurExtension {
  std::map<std::string, AnnotationExtension> annotations;
};

struct Extensions {
  OurExtension visual_intent;
};

void describe(json::Object& object, AnnotationExtension& extension) {
  object.field("route", extension.route);
  object.field("viewport", extension.viewport);
  object.field("follows", extension.follows);
}

void describe(json::Object& object, OurExtension& extension) {
  object.field("annotations", extension.annotations);
}

void describe(json::Object& object, Extensions& extensions) {
  object.field("visualIntent", extensions.visual_intent);
}

EnvelopeAnnotation enclose(const Annotation& annotation, std::string_view revision) {
  EnvelopeAnnotation enclosed{.annotation_id = annotation.id,
                              .note = annotation.note,
                              .relationships = annotation.subject.relationships,
                              .revision_relation = revision_relation(annotation, revision)};
  for (const auto& pointed : annotation.subject.targets) {
    enclosed.targets.push_back(pointed.target);
    enclosed.targets.back().label = put_in_words(pointed.description);
  }
  return enclosed;
}

} // namespace

Envelope compose_envelope(const Postmark& postmark, const std::vector<Annotation>& annotations) {
  Envelope envelope{.envelope_id = postmark.envelope_id,
                    .artifact = postmark.artifact,
                    .delivery = {postmark.intent, postmark.idempotency_key, postmark.time},
                    .created_at = postmark.time};
  Extensions extensions;
  for (const auto& annotation : annotations) {
    envelope.annotations.push_back(enclose(annotation, postmark.artifact.revision));
    extensions.visual_intent.annotations[annotation.id] = {
        .route = annotation.subject.route,
        .viewport = annotation.subject.viewport,
        .follows = annotation.follows,
    };
  }
  envelope.extensions = json::Raw{json::encode(extensions)};
  return envelope;
}

} // namespace vi::annotation
