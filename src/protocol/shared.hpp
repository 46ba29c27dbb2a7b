// Generated from schema/tab.schema.json. To update it: node scripts/generate-types.mjs

#pragma once

#include "protocol/envelope.hpp"

namespace vi::check {

struct Rectangle {
  double x{};
  double y{};
  double width{};
  double height{};
};

void describe(json::Object& object, Rectangle& value);

} // namespace vi::check

namespace vi::annotation {

struct Viewport {
  double width{};
  double height{};
};

void describe(json::Object& object, Viewport& value);

/// A place among the things on a page that have the same noun and words.
struct LookAlike {
  /// From 1.
  std::int64_t position{};
  std::int64_t count{};
};

void describe(json::Object& object, LookAlike& value);

/// A point or a box in a picture, in the picture's own pixels. A point has no size.
struct Spot {
  double x{};
  double y{};
  double width{};
  double height{};
  double picture_width{};
  double picture_height{};
};

void describe(json::Object& object, Spot& value);

/// What was pointed at, in words that tell look-alikes apart. Every string is page content.
struct Description {
  /// The kind of thing: `button`, `heading`, `image`, or its tag.
  std::string noun;
  /// The accessible name, or the start of the text. May be empty.
  std::string words;
  /// The heading or label of the nearest card, row or section.
  std::optional<std::string> within;
  std::optional<LookAlike> look_alike;
  /// The key of the list item around the element, such as `data-key="sku-2"` gives.
  std::optional<std::string> key;
  /// The element is a frame of another origin, and so was taken whole.
  std::optional<bool> cross_origin;
  /// Where in a canvas, an image or a drawing it is.
  std::optional<Spot> spot;
};

void describe(json::Object& object, Description& value);

/// An attribute of an element, or a prop of a component. The value may be only its start.
struct Attribute {
  std::string name;
  std::string value;
};

void describe(json::Object& object, Attribute& value);

/// An element at or near the one that a stamp is for.
struct Neighbour {
  std::string tag;
  std::optional<std::string> id;
  std::vector<std::string> classes;
  /// The start of all the text in it.
  std::string text;
  /// Its place among its parent's elements, from 0.
  std::int64_t index{};
  /// How many elements its parent has.
  std::int64_t count{};
};

void describe(json::Object& object, Neighbour& value);

/// What an element shows of the tag that made it.
struct Traits {
  std::optional<std::string> id;
  std::vector<std::string> classes;
  /// The start of the element's own text, without that of the elements in it.
  std::string text;
  /// The first run of text in the element, or else its placeholder or label.
  std::string words;
  std::vector<Attribute> attributes;
  /// The element itself, and then its ancestors.
  std::vector<Neighbour> lineage;
  std::optional<Neighbour> before;
  std::optional<Neighbour> after;
  /// The first elements in it.
  std::vector<Neighbour> inner;
  /// The runs of text before and after its words.
  std::vector<std::string> near_words;
};

void describe(json::Object& object, Traits& value);

/// How an element relates to the tag that its stamp names. `own`: the parser made it from that tag.
/// `copy`: a script made it from that tag, as from a template. `ancestor`: a script made it,
/// somewhere inside that tag's element. `usage`: a library's component made it, and the project
/// uses that component at that tag. `file`: only the file is known, so the position means nothing.
/// `parsed`: the parser made it from an app's document. The stamp's `document` is then a hash of
/// that document's tags, a space and its path, and its `line` is the tag's number among them.
/// `none`: nothing is known but the traits.
enum class StampRelation { own, copy, ancestor, usage, file, parsed, none };

constexpr auto names_of(StampRelation /*unused*/) {
  return std::array{"own", "copy", "ancestor", "usage", "file", "parsed", "none"};
}

/// Where the page says that a component is used. The line is 0 if only the file is known.
struct Use {
  std::string document;
  std::int64_t line{};
  std::int64_t column{};
  /// The component's name.
  std::string tag;
  /// Where the line is not known: the literal props of the component, if they can be told.
  std::optional<std::vector<Attribute>> props;
  /// Where the line is not known: the place in the lineage of the component's outermost element.
  std::optional<std::int64_t> up;
};

void describe(json::Object& object, Use& value);

/// Where the page says that an element comes from. The service checks that against the source. Only
/// an app, or an element with no position, gives the optional fields.
struct Stamp {
  /// In a saved page, the `data-document` of the layer's script tag. In an app, the source file as
  /// its framework names it.
  std::string document;
  std::int64_t line{};
  std::int64_t column{};
  /// The name of the start tag at that position: in lower case, or a component's as written.
  std::string tag;
  StampRelation relation{};
  /// What read the framework, such as `react` or `svelte`.
  std::optional<std::string> adapter;
  /// The project's component in whose source the tag stands.
  std::optional<std::string> component;
  /// The project's components above `component`, the nearest first.
  std::optional<std::vector<std::string>> chain;
  /// The framework's key for the nearest list item around the element.
  std::optional<std::string> key;
  /// The use of the component in whose source the tag stands, then the use of the component around
  /// that, and so on. A `usage` stamp with no line starts with its own tag.
  std::optional<std::vector<Use>> uses;
  std::optional<Traits> traits;
};

void describe(json::Object& object, Stamp& value);

/// Why a location in an app is not exact. `changed`: the file may have changed since the pointing.
/// `searched`: the line is that of the tag most like the element. `file-only`: the line means
/// nothing. `searched-around`: the line is that of the tag most like one of the element's
/// ancestors.
enum class Doubt { changed, searched, file_only, searched_around };

constexpr auto names_of(Doubt /*unused*/) {
  return std::array{"changed", "searched", "file-only", "searched-around"};
}

/// A place in one of the project's files.
struct SourcePlace {
  /// Relative to the project.
  std::string file;
  /// From 1.
  std::int64_t line{};
  /// From 0.
  std::int64_t column{};
};

void describe(json::Object& object, SourcePlace& value);

/// A place where one of a target's components is used.
struct UsedAt {
  /// Relative to the project.
  std::string file;
  /// From 1.
  std::int64_t line{};
  /// From 0.
  std::int64_t column{};
  /// The component, as it is written there.
  std::string component;
  Confidence confidence;
  /// How many tags of that name the project has.
  std::optional<std::int64_t> use_count;
  /// This place, and not the target's own tag, is the one that is particular to the target.
  std::optional<bool> is_particular;
};

void describe(json::Object& object, UsedAt& value);

/// A line that has some of a target's classes.
struct WrittenClasses {
  /// Relative to the project.
  std::string file;
  std::int64_t line{};
  std::vector<std::string> names;
};

void describe(json::Object& object, WrittenClasses& value);

/// What the service established about an app's target, beside its Source Provenance.
struct SourceContext {
  /// The name of the kept copy of the file that the stamp was checked against.
  std::optional<std::string> document;
  std::optional<Doubt> doubt;
  /// The library's component that draws the target. The location is where the project uses it.
  std::optional<std::string> drawn_by;
  /// From the stamp, and so page content.
  std::optional<std::vector<std::string>> chain;
  /// From the stamp, and so page content.
  std::optional<std::string> key;
  /// The nearest first.
  std::optional<std::vector<UsedAt>> used_at;
  /// The first of the other tags that fit as well as the location's.
  std::optional<std::vector<SourcePlace>> ties;
  /// How many such tags there are.
  std::optional<std::int64_t> tie_count;
  /// Where the target's words are written, if not at the start of one of its tags. It is inferred,
  /// and two places are a tie.
  std::optional<std::vector<SourcePlace>> words_at;
  /// The one place of its words, and none of its tags, is particular to the target, as an entry is
  /// to the row that a loop makes of it.
  std::optional<bool> are_words_particular;
  std::optional<std::vector<WrittenClasses>> classes;
};

void describe(json::Object& object, SourceContext& value);

enum class Inside { shadow, frame };

constexpr auto names_of(Inside /*unused*/) {
  return std::array{"shadow", "frame"};
}

/// One step inwards: the selector finds a shadow host or a frame in the root before it.
struct PathStep {
  Inside into{};
  std::string selector;
};

void describe(json::Object& object, PathStep& value);

/// One of the outermost elements that lie wholly in an Area.
struct Enclosed {
  /// In the Area's root. Into another root, it is a path from the page joined with ` >>> `.
  std::string selector;
  Description description;
  std::optional<Stamp> stamp;
  /// The service adds it, and only where it is exact.
  std::optional<SourceProvenance> source;
};

void describe(json::Object& object, Enclosed& value);

/// A target with its checked source.
struct PointedTarget {
  Target target;
  Description description;
  std::optional<Stamp> stamp;
  std::optional<std::vector<PathStep>> path;
  /// For an Area: the first of its elements.
  std::optional<std::vector<Enclosed>> encloses;
  std::optional<std::int64_t> enclosed_count;
  std::optional<SourceContext> source_context;
};

void describe(json::Object& object, PointedTarget& value);

/// A value that the person wants a target to have.
struct Adjustment {
  std::string target_id;
  /// A CSS property, or `text`, `presence` or `place`.
  std::string property;
  /// As the tab had it. It is page content.
  std::string before;
  /// Lengths are in px and colours in hex. A presence is `hidden`, and a place is such as `2 of 5`.
  std::string wanted;
  /// It is for every element with the target's tag and classes.
  std::optional<bool> is_for_all;
  /// A variable of the page's that has the wanted value.
  std::optional<std::string> variable;

  bool operator==(const Adjustment&) const = default;
};

void describe(json::Object& object, Adjustment& value);

enum class Operator {
  before,
  after,
  align_left,
  align_center,
  align_right,
  align_top,
  align_middle,
  align_bottom,
  equal_gap,
  member_of,
  shared_property,
  same_width,
  same_height
};

constexpr auto names_of(Operator /*unused*/) {
  return std::array{"before",      "after",     "align-left",      "align-center",
                    "align-right", "align-top", "align-middle",    "align-bottom",
                    "equal-gap",   "member-of", "shared-property", "same-width",
                    "same-height"};
}

/// How some targets should stand to the last of them, the reference.
struct Relation {
  Operator kind{};
  std::vector<std::string> target_ids;
  /// For `shared-property`.
  std::optional<std::string> property;

  bool operator==(const Relation&) const = default;
};

void describe(json::Object& object, Relation& value);

enum class RequestKind { edit, relation };

constexpr auto names_of(RequestKind /*unused*/) {
  return std::array{"edit", "relation"};
}

enum class RequestStatus { met, unmet, unknown };

constexpr auto names_of(RequestStatus /*unused*/) {
  return std::array{"met", "unmet", "unknown"};
}

/// An adjustment or a relation, as measured. The tools' JSON has the same fields.
struct JudgedRequest {
  RequestKind kind{};
  std::string text;
  RequestStatus status{};
  std::string wanted;
  /// Empty if it could not be measured.
  std::string actual;
  /// By how much it is unmet, or why that is unknown.
  std::optional<std::string> reason;

  bool operator==(const JudgedRequest&) const = default;
};

void describe(json::Object& object, JudgedRequest& value);

/// What an Annotation is about, as it was at the moment of pointing.
struct Subject {
  std::vector<PointedTarget> targets;
  std::optional<std::vector<Adjustment>> adjustments;
  std::optional<std::vector<Relation>> relations;
  /// Path, query and fragment on the artifact's origin.
  std::string route;
  Viewport viewport;
  /// The revision that was on the stage.
  std::string revision;
};

void describe(json::Object& object, Subject& value);

/// An image that the person attached or shot.
struct ReferenceImage {
  std::string sha256;
  std::optional<std::string> name;
  std::string media_type;
  std::int64_t byte_length{};
  /// The hash of the JPEG that an agent gets of the image.
  std::string picture;
};

void describe(json::Object& object, ReferenceImage& value);

enum class Shape { loop, arrow, cross_out, stroke };

constexpr auto names_of(Shape /*unused*/) {
  return std::array{"loop", "arrow", "cross-out", "stroke"};
}

struct Stroke {
  Shape shape{};
  /// What a loop encloses, what is crossed out, or what any other stroke passes over.
  std::vector<Enclosed> touches;
  /// What is at an arrow's start, if anything.
  std::optional<Enclosed> from;
  /// What is at an arrow's head, if anything.
  std::optional<Enclosed> to;
  /// On a picture: an arrow's start and head, or the box around any other stroke.
  std::optional<std::vector<Spot>> spots;
  /// From 1.
  std::int64_t number{};
};

void describe(json::Object& object, Stroke& value);

/// `viewport` and `element` are taken by hand, a `frame` by a recording, and `ink` for strokes.
enum class ShotKind { viewport, element, frame, ink };

constexpr auto names_of(ShotKind /*unused*/) {
  return std::array{"viewport", "element", "frame", "ink"};
}

struct Shot {
  ReferenceImage image;
  ShotKind kind{};
  /// From 1: among the frames of its recording, the pictures of ink, or else the other shots.
  std::int64_t number{};
  /// From 1.
  std::optional<std::int64_t> recording;
  std::string route;
  /// The element that was shot.
  std::optional<Description> of;
  /// For a frame, the time since its recording began.
  std::optional<std::int64_t> elapsed_ms;
};

void describe(json::Object& object, Shot& value);

enum class StepKind { click, type, choose, key, scroll, route };

constexpr auto names_of(StepKind /*unused*/) {
  return std::array{"click", "type", "choose", "key", "scroll", "route"};
}

struct Step {
  StepKind kind{};
  std::optional<Description> on;
  /// What was typed or chosen, the key, or the route. Absent for a secret.
  std::optional<std::string> text;
  std::int64_t recording{};
  /// The number of the frame before the step, or 0.
  std::int64_t after_frame{};
};

void describe(json::Object& object, Step& value);

struct Speech {
  /// The names of the engines that wrote any of the note.
  std::vector<std::string> engines;
  /// The words in the note that an engine was not sure of.
  std::vector<std::string> unsure;
};

void describe(json::Object& object, Speech& value);

/// The labelled sheet of a recording's frames.
struct RecordingSheet {
  std::int64_t recording{};
  /// The hash of the JPEG.
  std::string picture;
};

void describe(json::Object& object, RecordingSheet& value);

} // namespace vi::annotation

namespace vi::providers {

struct HeardWord {
  std::string text;
  /// From the start of the segment's audio.
  std::optional<double> start_ms;
  /// From 0 to 1.
  std::optional<double> confidence;
};

void describe(json::Object& object, HeardWord& value);

} // namespace vi::providers

namespace vi::annotation {

/// What the person said, drew and shot for one Annotation. The shell keeps the log, and compiles
/// the rest from it.
struct Turn {
  /// Append-only. The service keeps it for the trace, and reads none of it.
  json::Raw log{"[]"};
  std::vector<Stroke> strokes;
  std::vector<Shot> shots;
  std::vector<Step> steps;
  std::optional<Speech> speech;
  /// The service adds them.
  std::vector<RecordingSheet> sheets;
};

void describe(json::Object& object, Turn& value);

enum class State {
  draft,
  queued,
  sent,
  delivered,
  acknowledged,
  approved,
  rejected,
  obsolete,
  superseded
};

constexpr auto names_of(State /*unused*/) {
  return std::array{"draft",    "queued",   "sent",     "delivered", "acknowledged",
                    "approved", "rejected", "obsolete", "superseded"};
}

} // namespace vi::annotation

namespace vi::resolution {

enum class Outcome { matched, recovered, ambiguous, deleted };

constexpr auto names_of(Outcome /*unused*/) {
  return std::array{"matched", "recovered", "ambiguous", "deleted"};
}

enum class State { hover, focus, active };

constexpr auto names_of(State /*unused*/) {
  return std::array{"hover", "focus", "active"};
}

/// One measured difference. Every string may hold page content.
struct Change {
  /// `text`, `size`, `order`, `tag`, `presence`, a CSS property's name, and the like.
  std::string property;
  std::string before;
  std::string after;
  /// The element inside the target that has the difference, such as `heading "Prices"`.
  std::optional<std::string> on;
  /// The difference shows only in this state.
  std::optional<State> state;

  bool operator==(const Change&) const = default;
};

void describe(json::Object& object, Change& value);

enum class PageChangeKind { added, removed, moved, changed };

constexpr auto names_of(PageChangeKind /*unused*/) {
  return std::array{"added", "removed", "moved", "changed"};
}

/// What happened at one place of a page.
struct PageChange {
  PageChangeKind kind{};
  /// Valid CSS: in the earlier page for what was removed, and else in the later.
  std::string selector;
  std::string label;
  std::vector<Change> changes;
};

void describe(json::Object& object, PageChange& value);

} // namespace vi::resolution

namespace vi::markup {

/// What a page wants of a remote origin. Each use is allowed on its own, but a frame never is: it
/// would be a page outside the content policy.
enum class OriginUse { style, font, image, media, script, frame };

constexpr auto names_of(OriginUse /*unused*/) {
  return std::array{"style", "font", "image", "media", "script", "frame"};
}

} // namespace vi::markup

namespace vi::store {

/// What the person has said of one use of a remote origin. It holds for a whole project.
struct OriginDecision {
  std::string origin;
  markup::OriginUse use{};
  bool allowed{};
};

void describe(json::Object& object, OriginDecision& value);

enum class Author { agent, person };

constexpr auto names_of(Author /*unused*/) {
  return std::array{"agent", "person"};
}

struct QuestionOption {
  std::string label;
  /// Declarations to preview on the targets. They name no resource.
  std::optional<std::string> css;

  bool operator==(const QuestionOption&) const = default;
};

void describe(json::Object& object, QuestionOption& value);

/// One entry of an Annotation's thread.
struct Message {
  Author by{};
  /// The agent's name. Empty for a reply.
  std::string agent;
  std::string text;
  std::int64_t at{};
  /// Other Annotations of the envelope have this message too, with the same `at`.
  bool is_about_envelope{};
  /// Present, if only empty, for a question.
  std::optional<std::vector<QuestionOption>> options;
  /// The label that a reply picks.
  std::optional<std::string> option;
  /// How far a reply has got: `sent`, `delivered` or `acknowledged`.
  std::optional<annotation::State> state;
};

void describe(json::Object& object, Message& value);

/// `delivery` is an envelope being returned, and `hold-end` a held call returning without one.
enum class ContactKind { open, check_in, delivery, hold_end, status, acknowledge };

constexpr auto names_of(ContactKind /*unused*/) {
  return std::array{"open", "check-in", "delivery", "hold-end", "status", "acknowledge"};
}

/// A call is `asked` until one tab has `taken` it. It is `refused` if it certainly did not run, and
/// `unknown` if it may have.
enum class PageCallState { asked, taken, done, failed, refused, unknown };

constexpr auto names_of(PageCallState /*unused*/) {
  return std::array{"asked", "taken", "done", "failed", "refused", "unknown"};
}

/// An agent's call of a page's tool, or without a `name`, its request for the list of them.
struct PageCall {
  std::string id;
  std::string agent;
  std::optional<std::string> name;
  /// JSON.
  std::string arguments;
  PageCallState state{};
  /// As in `PageAnswer`.
  std::string text;
  std::int64_t at{};
  std::int64_t elapsed_ms{};
};

void describe(json::Object& object, PageCall& value);

struct TimedContact {
  ContactKind kind{};
  /// The agent's label, or else its host's name.
  std::string agent;
  std::int64_t at{};
};

void describe(json::Object& object, TimedContact& value);

} // namespace vi::store

namespace vi::artifact {

struct RefusedAsset {
  /// As the page asked for the asset.
  std::string reference;
  std::string reason;
  std::string remedy;

  bool operator==(const RefusedAsset&) const = default;
};

void describe(json::Object& object, RefusedAsset& value);

} // namespace vi::artifact

namespace vi::providers {

/// The best engine comes first.
enum class EngineId { elevenlabs, openai, openai_whisper, local };

constexpr auto names_of(EngineId /*unused*/) {
  return std::array{"elevenlabs", "openai", "openai-whisper", "local"};
}

/// The field in which a model takes keywords.
enum class KeywordUse { none, keyterms, prompt, keywords };

constexpr auto names_of(KeywordUse /*unused*/) {
  return std::array{"none", "keyterms", "prompt", "keywords"};
}

struct Transcript {
  /// Empty if nothing was said.
  std::string text;
  /// Given if the engine has times or confidence. Joined by spaces they are usually, not always,
  /// `text`.
  std::optional<std::vector<HeardWord>> words;
};

void describe(json::Object& object, Transcript& value);

} // namespace vi::providers

namespace vi::browser {

/// What a shot shows beyond its still.
struct ShotView {
  /// The part of the viewport that is wanted, if not all of it.
  std::optional<check::Rectangle> box;
  /// The outlines of the strokes in view, as SVG path data in the viewport's coordinates.
  std::vector<std::string> ink;
  /// Selectors of the innermost elements that are hovered, or are being held so.
  std::vector<std::string> hovered;
  /// The width that the page's scrollbar takes of the viewport.
  std::int64_t gutter{};
};

void describe(json::Object& object, ShotView& value);

} // namespace vi::browser
