#include "annotation/compose.hpp"

#include "annotation/published_route.hpp"
#include "annotation/requests.hpp"
#include "annotation/source_context.hpp"
#include "annotation/turn_extension.hpp"
#include "util/lists.hpp"
#include <fmt/core.h>

namespace vi::annotation {
namespace {

/// What the published format has no field for.
struct AnnotationExtension {
  std::string route;
  Viewport viewport;
  std::optional<std::string> supersedes;
  std::optional<std::string> follows;
  /// These three maps are keyed by target id.
  std::optional<std::map<std::string, std::vector<std::string>>> encloses;
  std::optional<std::map<std::string, std::vector<PathStep>>> paths;
  std::optional<std::map<std::string, SourceContext>> sources;
  std::optional<TurnExtension> turn;
  std::optional<std::vector<Adjustment>> adjustments;
  /// Those that `relationships` has no operator for.
  std::optional<std::vector<Relation>> relations;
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
  object.field("supersedes", extension.supersedes);
  object.field("follows", extension.follows);
  object.field("encloses", extension.encloses);
  object.field("paths", extension.paths);
  object.field("sources", extension.sources);
  object.field("turn", extension.turn);
  object.field("adjustments", extension.adjustments);
  object.field("relations", extension.relations);
}

void describe(json::Object& object, OurExtension& extension) {
  object.field("annotations", extension.annotations);
}

void describe(json::Object& object, Extensions& extensions) {
  object.field("visualIntent", extensions.visual_intent);
}

template <class T>
T& made(std::optional<T>& value) {
  return value ? *value : value.emplace();
}

Target target_of(const PointedTarget& pointed, const Subject& subject) {
  auto target = pointed.target;
  target.label = put_in_words(pointed.description);
  if (target.kind == TargetKind::region) {
    const auto& box = target.rendered_grounding.bounding_box;
    target.region_evidence = {subject.revision, box.scroll_x.value_or(0), box.scroll_y.value_or(0)};
  }
  return target;
}

EnvelopeAnnotation enclose(const Annotation& annotation, std::string_view revision) {
  EnvelopeAnnotation enclosed{.annotation_id = annotation.id,
                              .note = annotation.note,
                              .revision_relation = revision_relation(annotation, revision)};
  for (const auto& pointed : annotation.subject.targets) {
    enclosed.targets.push_back(target_of(pointed, annotation.subject));
  }
  std::size_t count = 0;
  for (const auto& relation : util::items_of(annotation.subject.relations)) {
    if (relation.kind != Operator::align_bottom) {
      made(enclosed.relationships)
          .push_back(relationship_of(relation, fmt::format("{}-{}", annotation.id, ++count)));
    }
  }
  for (const auto& image : annotation.images) {
    made(enclosed.attachments).push_back(attachment_of(image));
  }
  if (annotation.turn) {
    for (const auto& shot : annotation.turn->shots) {
      made(enclosed.attachments).push_back(attachment_of(shot));
    }
  }
  return enclosed;
}

AnnotationExtension extension_of(const Annotation& annotation) {
  AnnotationExtension extension{.route = published_route(annotation.subject.route),
                                .viewport = annotation.subject.viewport,
                                .supersedes = annotation.supersedes,
                                .follows = annotation.follows,
                                .adjustments = annotation.subject.adjustments};
  for (const auto& relation : util::items_of(annotation.subject.relations)) {
    if (relation.kind == Operator::align_bottom) {
      made(extension.relations).push_back(relation);
    }
  }
  for (const auto& pointed : annotation.subject.targets) {
    const auto& id = pointed.target.target_id;
    if (pointed.encloses) {
      auto& selectors = made(extension.encloses)[id];
      for (const auto& enclosed : *pointed.encloses) {
        selectors.push_back(enclosed.selector);
      }
    }
    if (pointed.path) {
      made(extension.paths)[id] = *pointed.path;
    }
    if (auto context = published_context(pointed)) {
      made(extension.sources)[id] = std::move(*context);
    }
  }
  if (annotation.turn && !annotation::is_empty(*annotation.turn)) {
    extension.turn = extension_of(*annotation.turn);
  }
  return extension;
}

} // namespace

Envelope compose_envelope(const EnvelopeHeader& header,
                          const std::vector<Annotation>& annotations) {
  Envelope envelope{.envelope_id = header.envelope_id,
                    .artifact = header.artifact,
                    .delivery = {header.intent, header.idempotency_key, header.time},
                    .created_at = header.time};
  Extensions extensions;
  for (const auto& annotation : annotations) {
    envelope.annotations.push_back(enclose(annotation, header.artifact.revision));
    extensions.visual_intent.annotations[annotation.id] = extension_of(annotation);
  }
  envelope.extensions = json::Raw{json::encode(extensions)};
  return envelope;
}

} // namespace vi::annotation
