// Generated from schema/tab.schema.json. To update it: node scripts/generate-types.mjs

#include "protocol/shared.hpp"

#include "protocol/reading.hpp"

namespace vi::check {

void describe(json::Object& object, Rectangle& value) {
  object.field("x", value.x);
  object.field("y", value.y);
  object.field("width", value.width);
  object.field("height", value.height);
}

} // namespace vi::check

namespace vi::annotation {

void describe(json::Object& object, Viewport& value) {
  object.field("width", value.width);
  object.field("height", value.height);
}

void describe(json::Object& object, LookAlike& value) {
  object.field("position", value.position);
  object.field("count", value.count);
}

void describe(json::Object& object, Spot& value) {
  object.field("x", value.x);
  object.field("y", value.y);
  object.field("width", value.width);
  object.field("height", value.height);
  object.field("pictureWidth", value.picture_width);
  object.field("pictureHeight", value.picture_height);
}

void describe(json::Object& object, Description& value) {
  object.field("noun", value.noun);
  object.field("words", value.words);
  object.field("within", value.within);
  object.field("lookAlike", value.look_alike);
  object.field("key", value.key);
  object.field("crossOrigin", value.cross_origin);
  object.field("spot", value.spot);
}

void describe(json::Object& object, Attribute& value) {
  object.field("name", value.name);
  protocol::cut(value.name, 120);
  object.field("value", value.value);
  protocol::cut(value.value, 400);
}

void describe(json::Object& object, Neighbour& value) {
  object.field("tag", value.tag);
  protocol::cut(value.tag, 120);
  object.field("id", value.id);
  protocol::cut(value.id, 120);
  object.field("classes", value.classes);
  protocol::cut(value.classes, 8, 120);
  object.field("text", value.text);
  protocol::cut(value.text, 400);
  object.field("index", value.index);
  object.field("count", value.count);
}

void describe(json::Object& object, Traits& value) {
  object.field("id", value.id);
  protocol::cut(value.id, 120);
  object.defaulted("classes", value.classes);
  protocol::cut(value.classes, 32, 120);
  object.defaulted("text", value.text);
  protocol::cut(value.text, 400);
  object.defaulted("words", value.words);
  protocol::cut(value.words, 400);
  object.defaulted("attributes", value.attributes);
  protocol::cut(value.attributes, 12);
  object.defaulted("lineage", value.lineage);
  protocol::cut(value.lineage, 12);
  object.field("before", value.before);
  object.field("after", value.after);
  object.defaulted("inner", value.inner);
  protocol::cut(value.inner, 3);
  object.defaulted("nearWords", value.near_words);
  protocol::cut(value.near_words, 8, 400);
}

void describe(json::Object& object, Use& value) {
  object.field("document", value.document);
  protocol::cut(value.document, 4096);
  object.field("line", value.line);
  object.field("column", value.column);
  object.field("tag", value.tag);
  protocol::cut(value.tag, 120);
  object.field("props", value.props);
  protocol::cut(value.props, 12);
  object.field("up", value.up);
}

void describe(json::Object& object, Stamp& value) {
  object.field("document", value.document);
  protocol::cut(value.document, 4096);
  object.field("line", value.line);
  object.field("column", value.column);
  object.field("tag", value.tag);
  protocol::cut(value.tag, 120);
  object.field("relation", value.relation);
  object.field("adapter", value.adapter);
  protocol::cut(value.adapter, 120);
  object.field("component", value.component);
  protocol::cut(value.component, 120);
  object.field("chain", value.chain);
  protocol::cut(value.chain, 12, 120);
  object.field("key", value.key);
  protocol::cut(value.key, 120);
  object.field("uses", value.uses);
  protocol::cut(value.uses, 6);
  object.field("traits", value.traits);
}

void describe(json::Object& object, SourcePlace& value) {
  object.field("file", value.file);
  object.field("line", value.line);
  object.field("column", value.column);
}

void describe(json::Object& object, UsedAt& value) {
  object.field("file", value.file);
  object.field("line", value.line);
  object.field("column", value.column);
  object.field("component", value.component);
  object.field("confidence", value.confidence);
  object.field("useCount", value.use_count);
  object.field("isParticular", value.is_particular);
}

void describe(json::Object& object, WrittenClasses& value) {
  object.field("file", value.file);
  object.field("line", value.line);
  object.field("names", value.names);
}

void describe(json::Object& object, SourceContext& value) {
  object.field("document", value.document);
  object.field("doubt", value.doubt);
  object.field("drawnBy", value.drawn_by);
  object.field("chain", value.chain);
  object.field("key", value.key);
  object.field("usedAt", value.used_at);
  object.field("ties", value.ties);
  object.field("tieCount", value.tie_count);
  object.field("wordsAt", value.words_at);
  object.field("areWordsParticular", value.are_words_particular);
  object.field("classes", value.classes);
}

void describe(json::Object& object, PathStep& value) {
  object.field("into", value.into);
  object.field("selector", value.selector);
}

void describe(json::Object& object, Enclosed& value) {
  object.field("selector", value.selector);
  object.field("description", value.description);
  object.field("stamp", value.stamp);
  object.field("source", value.source);
}

void describe(json::Object& object, PointedTarget& value) {
  object.field("targetId", value.target.target_id);
  object.require(!value.target.target_id.empty(), "targetId", "must not be empty");
  object.field("kind", value.target.kind);
  object.field("description", value.description);
  object.field("renderedGrounding", value.target.rendered_grounding);
  object.field("stamp", value.stamp);
  object.field("path", value.path);
  object.field("encloses", value.encloses);
  object.require(protocol::size_of(value.encloses) <= 50, "encloses",
                 "is longer than the limit of 50");
  object.field("enclosedCount", value.enclosed_count);
  object.require(value.enclosed_count.value_or(0) >= 0, "enclosedCount", "must not be negative");
  object.defaulted("provenanceConfidence", value.target.provenance_confidence);
  object.field("sourceProvenance", value.target.source_provenance);
  object.field("sourceContext", value.source_context);
}

void describe(json::Object& object, Adjustment& value) {
  object.field("targetId", value.target_id);
  object.field("property", value.property);
  object.require(!value.property.empty(), "property", "must not be empty");
  object.require(protocol::size_of(value.property) <= 40, "property",
                 "is longer than the limit of 40");
  object.field("before", value.before);
  object.field("wanted", value.wanted);
  object.field("isForAll", value.is_for_all);
  object.field("variable", value.variable);
}

void describe(json::Object& object, Relation& value) {
  object.field("operator", value.kind);
  object.field("targetIds", value.target_ids);
  object.field("property", value.property);
}

void describe(json::Object& object, JudgedRequest& value) {
  object.field("kind", value.kind);
  object.field("text", value.text);
  object.field("status", value.status);
  object.field("wanted", value.wanted);
  object.field("actual", value.actual);
  object.field("reason", value.reason);
}

void describe(json::Object& object, Subject& value) {
  object.field("targets", value.targets);
  object.require(!value.targets.empty(), "targets", "must not be empty");
  object.field("adjustments", value.adjustments);
  object.field("relations", value.relations);
  object.field("route", value.route);
  object.field("viewport", value.viewport);
  object.field("revision", value.revision);
  object.require(annotation::is_revision(value.revision), "revision", "must be a revision");
}

void describe(json::Object& object, ReferenceImage& value) {
  object.field("sha256", value.sha256);
  object.field("name", value.name);
  object.defaulted("mediaType", value.media_type);
  object.defaulted("byteLength", value.byte_length);
  object.defaulted("picture", value.picture);
}

void describe(json::Object& object, Stroke& value) {
  object.field("shape", value.shape);
  object.field("touches", value.touches);
  protocol::cut(value.touches, 50);
  object.field("from", value.from);
  object.field("to", value.to);
  object.field("spots", value.spots);
  protocol::cut(value.spots, 2);
  object.field("number", value.number);
}

void describe(json::Object& object, Shot& value) {
  describe(object, value.image);
  object.field("kind", value.kind);
  object.field("number", value.number);
  object.field("recording", value.recording);
  object.field("route", value.route);
  object.field("of", value.of);
  object.field("elapsedMs", value.elapsed_ms);
}

void describe(json::Object& object, Step& value) {
  object.field("kind", value.kind);
  object.field("on", value.on);
  object.field("text", value.text);
  protocol::cut(value.text, 400);
  object.field("recording", value.recording);
  object.field("afterFrame", value.after_frame);
}

void describe(json::Object& object, Speech& value) {
  object.field("engines", value.engines);
  object.field("unsure", value.unsure);
}

void describe(json::Object& object, RecordingSheet& value) {
  object.field("recording", value.recording);
  object.field("picture", value.picture);
}

} // namespace vi::annotation

namespace vi::providers {

void describe(json::Object& object, HeardWord& value) {
  object.field("text", value.text);
  object.field("startMs", value.start_ms);
  object.field("confidence", value.confidence);
}

} // namespace vi::providers

namespace vi::annotation {

void describe(json::Object& object, Turn& value) {
  object.defaulted("log", value.log);
  object.defaulted("strokes", value.strokes);
  object.defaulted("shots", value.shots);
  object.defaulted("steps", value.steps);
  object.field("speech", value.speech);
  object.defaulted("sheets", value.sheets);
}

} // namespace vi::annotation

namespace vi::resolution {

void describe(json::Object& object, Change& value) {
  object.field("property", value.property);
  object.field("before", value.before);
  object.field("after", value.after);
  object.field("on", value.on);
  object.field("state", value.state);
}

void describe(json::Object& object, PageChange& value) {
  object.field("kind", value.kind);
  object.field("selector", value.selector);
  object.field("label", value.label);
  object.field("changes", value.changes);
}

} // namespace vi::resolution

namespace vi::store {

void describe(json::Object& object, OriginDecision& value) {
  object.field("origin", value.origin);
  object.field("use", value.use);
  object.field("allowed", value.allowed);
}

void describe(json::Object& object, QuestionOption& value) {
  object.field("label", value.label);
  object.field("css", value.css);
}

void describe(json::Object& object, Message& value) {
  object.field("by", value.by);
  object.field("agent", value.agent);
  object.field("text", value.text);
  object.field("at", value.at);
  object.defaulted("isAboutEnvelope", value.is_about_envelope);
  object.field("options", value.options);
  object.field("option", value.option);
  object.field("state", value.state);
}

void describe(json::Object& object, PageCall& value) {
  object.field("id", value.id);
  object.field("agent", value.agent);
  object.field("name", value.name);
  object.field("arguments", value.arguments);
  object.field("state", value.state);
  object.field("text", value.text);
  object.field("at", value.at);
  object.field("elapsedMs", value.elapsed_ms);
}

void describe(json::Object& object, TimedContact& value) {
  object.field("kind", value.kind);
  object.field("agent", value.agent);
  object.field("at", value.at);
}

} // namespace vi::store

namespace vi::artifact {

void describe(json::Object& object, RefusedAsset& value) {
  object.field("reference", value.reference);
  object.field("reason", value.reason);
  object.field("remedy", value.remedy);
}

} // namespace vi::artifact

namespace vi::providers {

void describe(json::Object& object, Transcript& value) {
  object.field("text", value.text);
  object.field("words", value.words);
}

} // namespace vi::providers

namespace vi::browser {

void describe(json::Object& object, ShotView& value) {
  object.field("box", value.box);
  object.defaulted("ink", value.ink);
  object.defaulted("hovered", value.hovered);
  object.defaulted("gutter", value.gutter);
}

} // namespace vi::browser
