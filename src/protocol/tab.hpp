// Generated from schema/tab.schema.json. To update it: node scripts/generate-types.mjs

#pragma once

#include "protocol/shared.hpp"

#include <variant>

namespace vi::protocol {

struct PageTool {
  std::string name;
  std::string description;
  /// JSON, or empty if it is over the limit.
  std::string input_schema;
};

void describe(json::Object& object, PageTool& value);

struct PageAnswer {
  std::string id;
  store::PageCallState state{};
  /// The page's result or error, a list of `PageTool` as JSON, or the shell's reason for `refused`
  /// or `unknown`.
  std::string text;
};

void describe(json::Object& object, PageAnswer& value);

/// Where an engine's audio goes. The person agrees to a destination, so two engines may share one.
struct Destination {
  /// Such as `https://api.elevenlabs.io`.
  std::string origin;
  /// With its port, if it has one.
  std::string host;
  /// A "local" server may be on another machine, and a vendor's address on this one.
  bool is_this_machine{};
  bool agreed{};
};

void describe(json::Object& object, Destination& value);

enum class Provider { local, openai, gemini, anthropic };

constexpr auto names_of(Provider /*unused*/) {
  return std::array{"local", "openai", "gemini", "anthropic"};
}

/// What a model or a speech engine was used for.
enum class Purpose { lint, oracle, judge, dictation };

constexpr auto names_of(Purpose /*unused*/) {
  return std::array{"lint", "oracle", "judge", "dictation"};
}

struct ModelView {
  Provider provider{};
  std::string name;
  Destination destination;
};

void describe(json::Object& object, ModelView& value);

struct ModelSetup {
  /// Reads words and pictures, through the service.
  std::optional<ModelView> model;
  /// Hears and speaks, over a socket of the tab's.
  std::optional<ModelView> voice;
  std::string settings_file;
  /// Why the settings are refused.
  std::optional<std::string> problem;
};

void describe(json::Object& object, ModelSetup& value);

struct VoiceTicket {
  std::string token;
  std::string url;
};

void describe(json::Object& object, VoiceTicket& value);

struct ToolSpec {
  std::string name;
  std::string description;
  /// A JSON schema.
  std::string parameters;
};

void describe(json::Object& object, ToolSpec& value);

struct ToolCall {
  /// Empty if the model gave none.
  std::string id;
  std::string name;
  /// As the model wrote them, which should be JSON.
  std::string arguments;
};

void describe(json::Object& object, ToolCall& value);

struct ToolResult {
  ToolCall call;
  std::string text;
};

void describe(json::Object& object, ToolResult& value);

/// One step of a conversation. Its parts go to the model in this order.
struct ChatMessage {
  /// The `said` of the model's last reply.
  std::vector<std::string> said;
  std::vector<ToolResult> results;
  /// JPEG files, in Base64.
  std::vector<std::string> pictures;
  std::string text;
};

void describe(json::Object& object, ChatMessage& value);

struct Chat {
  std::string instructions;
  std::vector<ToolSpec> tools;
  std::vector<ChatMessage> messages;
  /// The JSON schema that the reply must follow.
  std::optional<std::string> answer_schema;
};

void describe(json::Object& object, Chat& value);

enum class Ending { whole, cut_short, refused };

constexpr auto names_of(Ending /*unused*/) {
  return std::array{"whole", "cut-short", "refused"};
}

/// Tokens. `input` and `output` include the other counts.
struct Usage {
  std::int64_t input{};
  std::int64_t output{};
  std::optional<std::int64_t> cached;
  std::optional<std::int64_t> audio_input;
  std::optional<std::int64_t> audio_output;
  std::optional<std::int64_t> image_input;
  /// Of dictated audio.
  std::optional<double> seconds;
};

void describe(json::Object& object, Usage& value);

struct ChatReply {
  std::string text;
  std::vector<ToolCall> calls;
  Ending ending{};
  /// The reply as the provider wants it back, with any signed reasoning. Each item is JSON.
  std::vector<std::string> said;
  std::optional<Usage> usage;
  /// The model refused the pictures, and answered without them.
  std::optional<bool> is_blind;
};

void describe(json::Object& object, ChatReply& value);

/// One reply of a model, or one use of a tool by it.
struct ModelUse {
  Purpose purpose{};
  /// Empty for a tool.
  std::string model;
  std::string detail;
  std::optional<Usage> usage;
  std::optional<std::int64_t> elapsed_ms;
  /// The service sets this and `dollars`.
  std::optional<std::int64_t> at;
  /// An estimate. Absent if the model has no price.
  std::optional<double> dollars;
};

void describe(json::Object& object, ModelUse& value);

/// A project that the extension offers for a site's notes.
struct ProjectChoice {
  std::string path;
  /// The host of an agent that is running there. Empty if it gave no name.
  std::optional<std::string> agent;
};

void describe(json::Object& object, ProjectChoice& value);

struct SiteRequest {
  std::string origin;
  /// A folder, as the person typed it.
  std::string project;
};

void describe(json::Object& object, SiteRequest& value);

struct SiteOpened {
  std::string session_id;
  std::string credential;
};

void describe(json::Object& object, SiteOpened& value);

/// A stylesheet, an image or a font that a site's tab has loaded.
struct SuppliedFile {
  /// With its query. A file of another origin starts with `//` and its host.
  std::string path;
  std::string media_type;
  /// 0 if the tab could not read the file.
  std::int64_t size{};
};

void describe(json::Object& object, SuppliedFile& value);

/// An address of this machine that a device could reach.
struct DeviceAddress {
  std::string address;
  std::string interface;
};

void describe(json::Object& object, DeviceAddress& value);

/// `offered`: the code is shown. `asking`: a device has used it, and awaits the person's
/// confirmation.
enum class DeviceState { offered, asking, paired };

constexpr auto names_of(DeviceState /*unused*/) {
  return std::array{"offered", "asking", "paired"};
}

struct DeviceView {
  DeviceState state{};
  /// The listener's.
  std::string origin;
  /// Set until a device has used it.
  std::optional<std::string> code;
  /// Shown on both screens, for the person to compare.
  std::optional<std::string> number;
  /// The device's address.
  std::optional<std::string> peer;
  bool is_connected{};
};

void describe(json::Object& object, DeviceView& value);

enum class DeviceActKind { line, scroll, dictate, record, shot, pause, undo };

constexpr auto names_of(DeviceActKind /*unused*/) {
  return std::array{"line", "scroll", "dictate", "record", "shot", "pause", "undo"};
}

/// All that a paired device can ask for.
struct DeviceAct {
  DeviceActKind kind{};
  std::string id;
  /// The picture that the points are on.
  std::optional<std::string> picture_id;
  /// Triples of x, y and pressure, each from 0 to 1. A scroll has where it began and where it
  /// ended.
  std::optional<std::vector<double>> points;
  /// The pen is still down.
  std::optional<bool> is_unfinished;
};

void describe(json::Object& object, DeviceAct& value);

struct SettledLine {
  std::string id;
  /// Why the line is not in a note.
  std::optional<std::string> problem;
};

void describe(json::Object& object, SettledLine& value);

/// What the desktop tells its device.
struct DesktopState {
  bool is_dictating{};
  bool is_recording{};
  bool is_paused{};
  bool can_undo{};
  std::string remark;
  /// The latest that the desktop has dealt with.
  std::vector<SettledLine> lines;
};

void describe(json::Object& object, DesktopState& value);

/// All that a device is told.
struct DeviceUpdate {
  bool is_confirmed{};
  std::string number;
  bool is_desktop_there{};
  std::optional<std::string> session_id;
  std::optional<std::string> picture_id;
  std::optional<DesktopState> desktop;
};

void describe(json::Object& object, DeviceUpdate& value);

struct ProblemText {
  std::string message;
};

void describe(json::Object& object, ProblemText& value);

/// The body of every failure. With a 4xx status, trying again will not help; with a 5xx it may.
struct Problem {
  ProblemText error;
};

void describe(json::Object& object, Problem& value);

/// What a client may do in a review. `draw` is adding stills, images and shots, and `decide` is all
/// that is the person's own authority.
enum class Scope { read, draw, write, send, decide };

constexpr auto names_of(Scope /*unused*/) {
  return std::array{"read", "draw", "write", "send", "decide"};
}

/// Stores a note, creating the Annotation if need be. One opening of the card is one edit. A write
/// lands on the Annotation that its edit last wrote to, or else on `annotationId` if that is unsent
/// and still at `baseVersion`. Failing both, another tab got there first, and the text goes into a
/// new Annotation on the same targets, so both survive.
struct Write {
  static constexpr Scope k_scope = Scope::write;
  /// Made by the shell: `ann_` and 10 of `[a-z0-9]`.
  std::string annotation_id;
  std::string edit_id;
  /// A write is ignored if its edit has stored a later one.
  std::int64_t sequence{};
  /// The `version` that the card was opened on; 0 for a new Annotation.
  std::int64_t base_version{};
  std::string note;
  /// False leaves a queued Annotation queued, unless its note is now blank.
  bool queue{};
  /// Required when `baseVersion` is 0. Otherwise it replaces the subject, if given.
  std::optional<annotation::Subject> subject;
  /// Replaces the images, if given.
  std::optional<std::vector<annotation::ReferenceImage>> images;
  /// Replaces the turn, if given. Its shots must have been stored first.
  std::optional<annotation::Turn> turn;
};

void describe(json::Object& object, Write& value);

/// Hides an unsent Annotation.
struct Discard {
  static constexpr Scope k_scope = Scope::write;
  std::string annotation_id;
};

void describe(json::Object& object, Discard& value);

/// Brings a discarded Annotation back.
struct Restore {
  static constexpr Scope k_scope = Scope::write;
  std::string annotation_id;
};

void describe(json::Object& object, Restore& value);

/// Deals the ranks that these unsent Annotations have out to them again, in this order.
struct Reorder {
  static constexpr Scope k_scope = Scope::write;
  std::vector<std::string> annotation_ids;
};

void describe(json::Object& object, Reorder& value);

/// Opens a draft with a sent Annotation's note, targets, images and turn. The sent Annotation
/// stands until that draft is sent.
struct Amend {
  static constexpr Scope k_scope = Scope::write;
  std::string annotation_id;
  std::string successor_id;
};

void describe(json::Object& object, Amend& value);

/// Sends those of the Annotations that are still queued, in this order, as one envelope. Amendments
/// go in an envelope of their own, and supersede what they amend. Sending withdraws a stop request.
struct Send {
  static constexpr Scope k_scope = Scope::send;
  std::vector<std::string> annotation_ids;
};

void describe(json::Object& object, Send& value);

/// Asks the agent to stop.
struct Interrupt {
  static constexpr Scope k_scope = Scope::send;
};

void describe(json::Object& object, Interrupt& value);

struct WithdrawInterruption {
  static constexpr Scope k_scope = Scope::send;
};

void describe(json::Object& object, WithdrawInterruption& value);

struct Approve {
  static constexpr Scope k_scope = Scope::decide;
  std::string annotation_id;
};

void describe(json::Object& object, Approve& value);

struct MakeObsolete {
  static constexpr Scope k_scope = Scope::decide;
  std::string annotation_id;
};

void describe(json::Object& object, MakeObsolete& value);

/// Rejects the Annotation, and opens an empty draft on the same targets. If all were found again,
/// the draft has them as they are now.
struct AnotherPass {
  static constexpr Scope k_scope = Scope::decide;
  std::string annotation_id;
  std::string successor_id;
};

void describe(json::Object& object, AnotherPass& value);

/// Takes back a verdict.
struct Undo {
  static constexpr Scope k_scope = Scope::decide;
  std::string annotation_id;
};

void describe(json::Object& object, Undo& value);

/// Approves those of these Annotations that are still open.
struct ApproveAll {
  static constexpr Scope k_scope = Scope::decide;
  std::vector<std::string> annotation_ids;
};

void describe(json::Object& object, ApproveAll& value);

/// Opens those of these Annotations again that are still approved.
struct UndoApprovals {
  static constexpr Scope k_scope = Scope::decide;
  std::vector<std::string> annotation_ids;
};

void describe(json::Object& object, UndoApprovals& value);

/// Adds the person's words to a sent Annotation's thread, even if it has been closed meanwhile.
struct Reply {
  static constexpr Scope k_scope = Scope::send;
  std::string annotation_id;
  std::string text;
  std::optional<std::string> option;
};

void describe(json::Object& object, Reply& value);

/// Says where an Annotation's target is now: at one of its candidates, or at something just pointed
/// at.
struct ChooseTarget {
  static constexpr Scope k_scope = Scope::decide;
  std::string annotation_id;
  std::string target_id;
  annotation::PointedTarget target;
  /// The revision on the stage. The choice is refused if the artifact has moved on.
  std::string revision;
};

void describe(json::Object& object, ChooseTarget& value);

/// The person has had these side effects before them. Dismissed ones are no longer listed.
struct SeeSideEffects {
  static constexpr Scope k_scope = Scope::decide;
  std::vector<std::string> keys;
  bool dismisses{};
};

void describe(json::Object& object, SeeSideEffects& value);

/// The person approves the way that an approved Annotation's targets look now.
struct AcceptRegression {
  static constexpr Scope k_scope = Scope::decide;
  std::string annotation_id;
};

void describe(json::Object& object, AcceptRegression& value);

/// Replaces earlier decisions on the same origins and uses. All are stored, or none.
struct DecideOrigins {
  static constexpr Scope k_scope = Scope::decide;
  std::vector<store::OriginDecision> decisions;
};

void describe(json::Object& object, DecideOrigins& value);

/// Revokes the capability. The Outcome of this command is the last that the session gives.
struct End {
  static constexpr Scope k_scope = Scope::decide;
};

void describe(json::Object& object, End& value);

using Action =
    std::variant<Write, Discard, Restore, Reorder, Amend, Send, Interrupt, WithdrawInterruption,
                 Approve, MakeObsolete, AnotherPass, Undo, ApproveAll, UndoApprovals, Reply,
                 ChooseTarget, SeeSideEffects, AcceptRegression, DecideOrigins, End>;

void describe(json::Object& object, Action& value);

struct Command {
  Action action;
  /// A command whose key has been applied is not applied again.
  std::string key;
};

void describe(json::Object& object, Command& value);

struct Candidate {
  std::string label;
  annotation::PointedTarget target;
  std::optional<std::string> picture;
};

void describe(json::Object& object, Candidate& value);

/// What became of a target in one state of the files. Each picture is a hash, for the `picture`
/// route.
struct ResolutionView {
  /// The resolution holds only while this is among the session's `currentArchives`.
  std::string archive;
  /// False if no file has changed since the pointing.
  bool edited{};
  /// Absent if the target has not been looked for, and then `reason` says why.
  std::optional<resolution::Outcome> resolution;
  std::optional<std::string> reason;
  /// The page has crashed or does not build, and `reason` gives the error.
  std::optional<bool> is_broken;
  /// The target is gone, but the edit need not have removed it.
  std::optional<bool> is_absent;
  /// A glimpse of the state that was pointed at may yet settle the resolution.
  bool awaits_state{};
  /// The person picked the target, or pointed again.
  bool chosen{};
  /// The target as it is now, if it is matched or recovered.
  std::optional<annotation::PointedTarget> now;
  std::vector<Candidate> candidates;
  /// False only if that was proved. Absent if it could not be told, and then `reason` says why.
  std::optional<bool> changed;
  std::vector<resolution::Change> changes;
  /// Such as `Text and size changed`.
  std::optional<std::string> summary;
  std::optional<std::string> after;
  /// Takes the place of the target's own picture, if the change is in a state such as hover.
  std::optional<std::string> before;
  /// What the pictures lack.
  std::optional<std::string> caption;
  /// What goes wrong on the page and was not known to before, in sentences.
  std::optional<std::vector<std::string>> breakages;
};

void describe(json::Object& object, ResolutionView& value);

struct TargetEvidence {
  std::string target_id;
  std::optional<std::string> before;
  /// Why there is no picture. With neither this nor `before`, the picture is still being made.
  std::optional<std::string> no_picture;
  /// What the picture lacks.
  std::optional<std::string> caption;
  /// The archive of the files that the target was pointed at in.
  std::optional<std::string> archive;
  std::optional<ResolutionView> finding;
};

void describe(json::Object& object, TargetEvidence& value);

/// A side effect.
struct PageChange {
  resolution::PageChange change;
  std::string summary;
  /// The change shows only at this width, and not at the one that the note was written at.
  std::optional<std::int64_t> width;
  /// Names the change in `see-side-effects`.
  std::string key;
  bool is_seen{};
};

void describe(json::Object& object, PageChange& value);

/// The side effects on one page.
struct ChangedElsewhere {
  std::string route;
  /// The first 50.
  std::vector<PageChange> changes;
  std::int64_t count{};
};

void describe(json::Object& object, ChangedElsewhere& value);

/// `before` is how the target looked when it was approved.
struct RegressedTarget {
  TargetEvidence evidence;
  annotation::PointedTarget target;
};

void describe(json::Object& object, RegressedTarget& value);

/// An approved Annotation whose targets no longer look as they did when it was approved.
struct Regression {
  std::string annotation_id;
  std::int64_t number{};
  std::string note;
  std::vector<RegressedTarget> targets;
};

void describe(json::Object& object, Regression& value);

enum class GlimpsePlace { stage, out_of_sight };

constexpr auto names_of(GlimpsePlace /*unused*/) {
  return std::array{"stage", "out-of-sight"};
}

/// The service asks for a glimpse of a page.
struct GlimpseRequest {
  std::string id;
  GlimpsePlace place{};
  std::string route;
  std::int64_t width{};
  std::int64_t height{};
};

void describe(json::Object& object, GlimpseRequest& value);

struct JudgedAnnotation {
  std::string annotation_id;
  /// Its adjustments, and then its relations.
  std::vector<annotation::JudgedRequest> requests;
};

void describe(json::Object& object, JudgedAnnotation& value);

struct SessionEvidence {
  /// The archives that match the files now. Empty from an edit until it has been looked at.
  std::vector<std::string> current_archives;
  /// An archive is served at this origin, with `ARCHIVE` replaced by its id.
  std::string archive_origin;
  std::vector<ChangedElsewhere> changed_elsewhere;
  std::vector<Regression> regressions;
  std::vector<GlimpseRequest> requests;
  std::vector<JudgedAnnotation> judged;
  /// The pages with approved work that has not been seen since the edit, as in a closed dialog.
  std::vector<std::string> awaited_pages;
  /// Why the targets cannot be looked for, such as a full disk.
  std::optional<std::string> problem;
};

void describe(json::Object& object, SessionEvidence& value);

struct AnnotationView {
  annotation::Subject subject;
  std::string annotation_id;
  /// From 1 in the session. The person and the agent both see it.
  std::int64_t number{};
  /// Orders the queue, lowest first. It starts as the number.
  std::int64_t rank{};
  annotation::State state{};
  bool discarded{};
  std::string note;
  /// Rises with each write to the note.
  std::int64_t version{};
  /// The edit that wrote last.
  std::string edit_id;
  std::vector<annotation::ReferenceImage> attachments;
  std::optional<annotation::Turn> turn;
  std::optional<std::string> envelope_id;
  /// The rejected Annotation that this one is another pass at.
  std::optional<std::string> follows;
  /// The sent Annotation that this one amends.
  std::optional<std::string> supersedes;
  /// The Annotation that another tab changed while this text was being written for it.
  std::optional<std::string> conflicts_with;
  std::vector<store::Message> messages;
  /// For the targets that have any.
  std::vector<TargetEvidence> evidence;
  std::int64_t updated_at{};
};

void describe(json::Object& object, AnnotationView& value);

/// `none`: no agent has had the session yet.
enum class AgentPosition { none, holding, working, away };

constexpr auto names_of(AgentPosition /*unused*/) {
  return std::array{"none", "holding", "working", "away"};
}

struct AgentView {
  AgentPosition position{};
  /// Such as `Claude Code`. Empty when unknown.
  std::string name;
  std::optional<std::int64_t> last_check_in_at;
  /// A waiter is waiting for the agent.
  bool is_wakeable{};
  /// When it was last woken, unless it has checked in since.
  std::optional<std::int64_t> woken_at;
  /// What a wake says, for the person to paste.
  std::string wake_sentence;

  bool operator==(const AgentView&) const = default;
};

void describe(json::Object& object, AgentView& value);

/// What an app's revision follows: the files under its root, or what its server sends.
enum class Followed { source, server };

constexpr auto names_of(Followed /*unused*/) {
  return std::array{"source", "server"};
}

struct AppView {
  /// The dev server's own origin, such as `http://localhost:5173`.
  std::string origin;
  Followed follows{};
};

void describe(json::Object& object, AppView& value);

/// All but `allowed` are blocked. `barred` cannot be allowed: a frame, a malformed origin or one of
/// the service's ports.
enum class OriginStanding { undecided, allowed, declined, barred };

constexpr auto names_of(OriginStanding /*unused*/) {
  return std::array{"undecided", "allowed", "declined", "barred"};
}

/// One use of one remote origin.
struct RemoteOrigin {
  std::string origin;
  markup::OriginUse use{};
  OriginStanding standing{};
  /// The page or one of its local files names the origin.
  bool declared{};
};

void describe(json::Object& object, RemoteOrigin& value);

/// The standing request to stop, and when an agent's Check-In first returned it.
struct InterruptionView {
  std::int64_t requested_at{};
  std::optional<std::int64_t> read_at;
};

void describe(json::Object& object, InterruptionView& value);

struct SessionView {
  std::string session_id;
  std::string display_name;
  /// Absent for a saved page.
  std::optional<AppView> app;
  /// The absolute path of the folder that source locations are relative to.
  std::string project;
  /// The artifact's absolute path, or an app's origin.
  std::string path;
  /// The artifact's file, relative to the project. Empty for an app.
  std::string source_file;
  /// The root, relative to the project. May be empty.
  std::string source_root;
  std::string revision;
  /// Differs whenever the stage should reload. The layer's script tag has the value that it was
  /// served at in `data-content`. What follows a `+` stands for the remote origins that are
  /// allowed.
  std::string content;
  /// Why the artifact cannot be read just now, such as a deleted file or a stopped server.
  std::optional<std::string> problem;
  /// Where the service is. A tab at a port that the service had earlier can only deliver what it
  /// holds.
  std::int64_t shell_port{};
  /// The shell's content policy names this origin, so if it changes the shell must load again.
  std::string artifact_origin;
  /// Sets the gateway's cookie, then redirects to `&route=` (URL-encoded), or else to `route`.
  std::string entry_url;
  /// The artifact's own page on its origin.
  std::string route;
  std::vector<artifact::RefusedAsset> refused_assets;
  /// Each use that the page declares, or that has been decided on for its project.
  std::vector<RemoteOrigin> remote_origins;
  AgentView agent;
  std::optional<InterruptionView> interruption;
  std::int64_t closed_count{};
  /// Those that no tab has taken.
  std::optional<std::vector<store::PageCall>> page_calls;
  std::optional<DeviceView> device;
  std::optional<SessionEvidence> evidence;
};

void describe(json::Object& object, SessionView& value);

struct Update {
  /// The `since` for the next request.
  std::int64_t change{};
  /// True if `annotations` are all the open ones and the last 50 closed, as for `since=0`.
  /// Otherwise they are the ones that changed, discarded ones included.
  bool whole{};
  SessionView session;
  std::vector<AnnotationView> annotations;
};

void describe(json::Object& object, Update& value);

/// The answer to a command.
struct Outcome {
  /// For a write, the Annotation that took it.
  std::optional<std::string> annotation_id;
  Update update;
};

void describe(json::Object& object, Outcome& value);

struct Briefing {
  std::string text;
};

void describe(json::Object& object, Briefing& value);

/// Asks where a target is written, without a note.
struct SourceRequest {
  annotation::PointedTarget target;
  std::string revision;
};

void describe(json::Object& object, SourceRequest& value);

struct StageCheckRequest {
  std::string route;
};

void describe(json::Object& object, StageCheckRequest& value);

/// The first line of a posted shot. The still follows it.
struct PostedScene {
  browser::ShotView view;
  std::string route;
  /// The route gave an error, and so has no document to draw the still in.
  std::optional<bool> is_error_text;
  annotation::Viewport viewport;
  std::string revision;
};

void describe(json::Object& object, PostedScene& value);

struct TracedAnnotation {
  annotation::Subject subject;
  std::string annotation_id;
  std::int64_t number{};
  std::string note;
  std::vector<annotation::ReferenceImage> attachments;
  std::optional<annotation::Turn> turn;
};

void describe(json::Object& object, TracedAnnotation& value);

/// A picture's sizes are 0 if its file has gone.
struct TracedPicture {
  std::string hash;
  std::int64_t width{};
  std::int64_t height{};
  std::int64_t bytes{};
};

void describe(json::Object& object, TracedPicture& value);

/// A tool's result that gave the envelope. A result that is just like the last is not listed again.
struct TracedResult {
  /// `check-in` or `status`.
  store::ContactKind kind{};
  std::string agent;
  std::int64_t at{};
  std::string text;
  /// Set if `text` and `pictures` are only this envelope's part, since the rest was of other
  /// sessions.
  std::optional<std::int64_t> whole_bytes;
  std::vector<TracedPicture> pictures;
};

void describe(json::Object& object, TracedResult& value);

/// What became of an envelope, from the person's gestures to the agent's calls.
struct Trace {
  json::Raw envelope;
  std::vector<TracedAnnotation> annotations;
  std::vector<TracedResult> results;
  /// The contacts about this envelope, and those about none since it was sent.
  std::vector<store::TimedContact> contacts;
  /// The review's latest, whatever the envelope.
  std::optional<std::vector<store::PageCall>> page_calls;
  /// The review's latest, whatever the envelope.
  std::optional<std::vector<ModelUse>> model_uses;
};

void describe(json::Object& object, Trace& value);

/// A speech engine, without its key.
struct Engine {
  providers::EngineId id{};
  /// Fit to show, and the name for `talk-start`.
  std::string name;
  /// The environment variable that configures the engine.
  std::string variable;
  /// The keywords go along with the audio.
  bool takes_keywords{};
  /// Present if, and only if, the engine is configured.
  std::optional<Destination> destination;
};

void describe(json::Object& object, Engine& value);

struct SpeechSetup {
  /// All engines, with the preferred or else the best first.
  std::vector<Engine> engines;
  /// The engine that the settings prefer. If it is not configured, using another is a fallback.
  std::optional<providers::EngineId> preferred;
  /// The project's keywords. Until the person edits them, they are those of the settings file.
  std::vector<std::string> keywords;
  /// The path of speech.json, whether it exists or not.
  std::string settings_file;
  /// Why the settings are refused, with the remedy. No engine is configured then.
  std::optional<std::string> problem;
};

void describe(json::Object& object, SpeechSetup& value);

struct SpeechAgreement {
  std::string origin;
  bool agreed{};
};

void describe(json::Object& object, SpeechAgreement& value);

struct KeywordList {
  std::vector<std::string> keywords;
};

void describe(json::Object& object, KeywordList& value);

/// What a tab needs for one connection to a vendor.
struct SpeechTicket {
  /// Short-lived.
  std::string token;
  /// The socket's address, without a query.
  std::string url;
  std::string model;
  std::optional<std::string> language;
  /// Only the keywords that the engine takes.
  std::vector<std::string> keywords;
  providers::KeywordUse keywords_as{};
};

void describe(json::Object& object, SpeechTicket& value);

} // namespace vi::protocol
