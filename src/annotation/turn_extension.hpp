#pragma once

// A turn as an envelope carries it: its shots as attachments, and the rest under `extensions`.
// docs/envelope.md documents the fields.

#include "annotation/turn.hpp"

namespace vi::annotation {

struct TouchedElement {
  std::string label;
  std::string selector;
  std::optional<SourceProvenance> source;
};

struct PublishedStroke {
  Shape shape = Shape::stroke;
  std::string label;
  std::vector<TouchedElement> touches;
  std::optional<TouchedElement> from;
  std::optional<TouchedElement> to;
};

struct PublishedShot {
  std::string attachment_id;
  ShotKind kind = ShotKind::viewport;
  std::int64_t number = 1;
  std::string route;
  std::optional<std::string> of;
  std::optional<std::int64_t> recording;
  std::optional<std::int64_t> elapsed_ms;
};

struct PublishedStep {
  StepKind kind = StepKind::click;
  std::int64_t recording = 1;
  std::int64_t after_frame = 0;
  std::string label;
};

struct TurnExtension {
  std::vector<PublishedStroke> strokes;
  std::vector<PublishedShot> shots;
  std::vector<PublishedStep> steps;
  std::optional<Speech> speech;
};

void describe(json::Object& object, TurnExtension& extension);

TurnExtension extension_of(const Turn& turn);

Attachment attachment_of(const ReferenceImage& image);
Attachment attachment_of(const Shot& shot);

} // namespace vi::annotation
