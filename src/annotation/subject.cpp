#include "annotation/subject.hpp"

#include "util/text.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace vi::annotation {
namespace {

constexpr std::size_t k_max_noun_bytes = 24;
constexpr std::size_t k_max_within_bytes = 56;
constexpr std::size_t k_max_key_bytes = 24;
constexpr std::size_t k_max_path_bytes = 4096;
constexpr std::size_t k_max_name_bytes = 120;
constexpr std::size_t k_max_chain = 12;
constexpr std::size_t k_max_classes = 32;
constexpr std::size_t k_max_trait_bytes = 400;

// What a page claims is cut short, never refused: a refusal would take the note with it.
void bound(std::string& text, std::size_t max_bytes = k_max_name_bytes) {
  if (text.size() > max_bytes) {
    text = util::shorten(text, max_bytes);
  }
}

void bound(std::vector<std::string>& names, std::size_t max_count) {
  names.resize(std::min(names.size(), max_count));
  for (auto& name : names) {
    bound(name);
  }
}

void bound(std::optional<std::string>& name) {
  if (name) {
    bound(*name);
  }
}

/// The noun stands outside quotes, so it must not be able to form a sentence.
std::string plain_noun(std::string_view noun) {
  const auto is_plain = [](char letter) {
    return (letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9') || letter == '-' ||
           letter == ' ';
  };
  const auto lower = util::to_lower(noun);
  const bool plain = !lower.empty() && lower.size() <= k_max_noun_bytes &&
                     std::ranges::all_of(lower, is_plain) && std::ranges::count(lower, ' ') <= 1;
  return plain ? std::string(noun) : "element";
}

} // namespace

void describe(json::Object& object, LookAlike& look_alike) {
  object.field("position", look_alike.position);
  object.field("count", look_alike.count);
}

void describe(json::Object& object, Description& description) {
  object.field("noun", description.noun);
  object.field("words", description.words);
  object.field("within", description.within);
  object.field("lookAlike", description.look_alike);
  object.field("key", description.key);
  object.field("crossOrigin", description.cross_origin);
}

void describe(json::Object& object, Traits& traits) {
  object.field("id", traits.id);
  object.defaulted("classes", traits.classes);
  object.defaulted("text", traits.text);
  bound(traits.id);
  bound(traits.classes, k_max_classes);
  bound(traits.text, k_max_trait_bytes);
}

void describe(json::Object& object, Stamp& stamp) {
  object.field("document", stamp.document);
  object.field("line", stamp.line);
  object.field("column", stamp.column);
  object.field("tag", stamp.tag);
  object.field("relation", stamp.relation);
  object.field("adapter", stamp.adapter);
  object.field("component", stamp.component);
  object.field("chain", stamp.chain);
  object.field("key", stamp.key);
  object.field("traits", stamp.traits);
  bound(stamp.document, k_max_path_bytes);
  bound(stamp.tag);
  bound(stamp.adapter);
  bound(stamp.component);
  bound(stamp.key);
  if (stamp.chain) {
    bound(*stamp.chain, k_max_chain);
  }
}

void describe(json::Object& object, SourceContext& context) {
  object.field("document", context.document);
  object.field("doubt", context.doubt);
  object.field("drawnBy", context.drawn_by);
  object.field("chain", context.chain);
  object.field("key", context.key);
}

void describe(json::Object& object, PathStep& step) {
  object.field("into", step.into);
  object.field("selector", step.selector);
}

void describe(json::Object& object, Enclosed& enclosed) {
  object.field("selector", enclosed.selector);
  object.field("description", enclosed.description);
  object.field("stamp", enclosed.stamp);
  object.field("source", enclosed.source);
}

void describe(json::Object& object, Viewport& viewport) {
  object.field("width", viewport.width);
  object.field("height", viewport.height);
}

void describe(json::Object& object, PointedTarget& pointed) {
  auto& target = pointed.target;
  object.field("targetId", target.target_id);
  object.require(!target.target_id.empty(), "targetId", "must not be empty");
  object.field("kind", target.kind);
  object.field("description", pointed.description);
  object.field("renderedGrounding", target.rendered_grounding);
  object.defaulted("provenanceConfidence", target.provenance_confidence);
  object.field("sourceProvenance", target.source_provenance);
  object.field("sourceContext", pointed.source_context);
  object.field("stamp", pointed.stamp);
  object.field("path", pointed.path);
  object.field("encloses", pointed.encloses);
  object.require(!pointed.encloses || pointed.encloses->size() <= k_max_enclosed, "encloses",
                 "is longer than the limit of 50");
  object.field("enclosedCount", pointed.enclosed_count);
  object.require(pointed.enclosed_count.value_or(0) >= 0, "enclosedCount", "must not be negative");
}

void describe(json::Object& object, Subject& subject) {
  object.field("targets", subject.targets);
  object.require(!subject.targets.empty(), "targets", "must not be empty");
  object.field("relationships", subject.relationships);
  object.field("route", subject.route);
  object.field("viewport", subject.viewport);
  object.field("revision", subject.revision);
  object.require(is_revision(subject.revision), "revision", "must be a revision");
}

std::string put_in_words(const Description& description) {
  auto words = plain_noun(description.noun);
  if (!description.words.empty()) {
    words += " " + util::quote(description.words, k_max_words_bytes);
  }
  if (description.within && !description.within->empty()) {
    words += " in " + util::quote(*description.within, k_max_within_bytes);
  }
  if (description.key) {
    words += ", key " + util::quote(*description.key, k_max_key_bytes);
  }
  if (description.cross_origin.value_or(false)) {
    words += " (cross-origin, so taken whole)";
  }
  if (description.look_alike && description.look_alike->count > 1) {
    words += fmt::format(" ({} of {} alike)", description.look_alike->position,
                         description.look_alike->count);
  }
  return words;
}

} // namespace vi::annotation
