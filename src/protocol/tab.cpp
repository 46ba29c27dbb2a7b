// Generated from schema/tab.schema.json. To update it: node scripts/generate-types.mjs

#include "protocol/tab.hpp"

#include "protocol/reading.hpp"

namespace vi::protocol {

void describe(json::Object& object, PageTool& value) {
  object.field("name", value.name);
  object.field("description", value.description);
  object.field("inputSchema", value.input_schema);
}

void describe(json::Object& object, PageAnswer& value) {
  object.field("id", value.id);
  object.field("state", value.state);
  object.field("text", value.text);
}

void describe(json::Object& object, Destination& value) {
  object.field("origin", value.origin);
  object.field("host", value.host);
  object.field("isThisMachine", value.is_this_machine);
  object.field("agreed", value.agreed);
}

void describe(json::Object& object, ModelView& value) {
  object.field("provider", value.provider);
  object.field("name", value.name);
  object.field("destination", value.destination);
}

void describe(json::Object& object, ModelSetup& value) {
  object.field("model", value.model);
  object.field("voice", value.voice);
  object.field("settingsFile", value.settings_file);
  object.field("problem", value.problem);
}

void describe(json::Object& object, VoiceTicket& value) {
  object.field("token", value.token);
  object.field("url", value.url);
}

void describe(json::Object& object, ToolSpec& value) {
  object.field("name", value.name);
  object.field("description", value.description);
  object.field("parameters", value.parameters);
}

void describe(json::Object& object, ToolCall& value) {
  object.field("id", value.id);
  object.field("name", value.name);
  object.field("arguments", value.arguments);
}

void describe(json::Object& object, ToolResult& value) {
  object.field("call", value.call);
  object.field("text", value.text);
}

void describe(json::Object& object, ChatMessage& value) {
  object.field("said", value.said);
  object.field("results", value.results);
  object.field("pictures", value.pictures);
  object.field("text", value.text);
}

void describe(json::Object& object, Chat& value) {
  object.field("instructions", value.instructions);
  object.field("tools", value.tools);
  object.field("messages", value.messages);
  object.field("answerSchema", value.answer_schema);
}

void describe(json::Object& object, Usage& value) {
  object.field("input", value.input);
  object.field("output", value.output);
  object.field("cached", value.cached);
  object.field("audioInput", value.audio_input);
  object.field("audioOutput", value.audio_output);
  object.field("imageInput", value.image_input);
  object.field("seconds", value.seconds);
}

void describe(json::Object& object, ChatReply& value) {
  object.field("text", value.text);
  object.field("calls", value.calls);
  object.field("ending", value.ending);
  object.field("said", value.said);
  object.field("usage", value.usage);
  object.field("isBlind", value.is_blind);
}

void describe(json::Object& object, ModelUse& value) {
  object.field("purpose", value.purpose);
  object.field("model", value.model);
  object.field("detail", value.detail);
  protocol::cut(value.detail, 2000);
  object.field("usage", value.usage);
  object.field("elapsedMs", value.elapsed_ms);
  object.field("at", value.at);
  object.field("dollars", value.dollars);
}

void describe(json::Object& object, ProjectChoice& value) {
  object.field("path", value.path);
  object.field("agent", value.agent);
}

void describe(json::Object& object, SiteRequest& value) {
  object.field("origin", value.origin);
  object.field("project", value.project);
}

void describe(json::Object& object, SiteOpened& value) {
  object.field("sessionId", value.session_id);
  object.field("credential", value.credential);
}

void describe(json::Object& object, SuppliedFile& value) {
  object.field("path", value.path);
  object.field("mediaType", value.media_type);
  object.field("size", value.size);
}

void describe(json::Object& object, DeviceAddress& value) {
  object.field("address", value.address);
  object.field("interface", value.interface);
}

void describe(json::Object& object, DeviceView& value) {
  object.field("state", value.state);
  object.field("origin", value.origin);
  object.field("code", value.code);
  object.field("number", value.number);
  object.field("peer", value.peer);
  object.field("isConnected", value.is_connected);
}

void describe(json::Object& object, DeviceAct& value) {
  object.field("kind", value.kind);
  object.field("id", value.id);
  object.require(protocol::size_of(value.id) <= 32, "id", "is longer than the limit of 32");
  object.field("pictureId", value.picture_id);
  object.require(protocol::size_of(value.picture_id) <= 32, "pictureId",
                 "is longer than the limit of 32");
  object.field("points", value.points);
  object.require(protocol::size_of(value.points) <= 12000, "points",
                 "is longer than the limit of 12000");
  object.field("isUnfinished", value.is_unfinished);
}

void describe(json::Object& object, SettledLine& value) {
  object.field("id", value.id);
  object.field("problem", value.problem);
}

void describe(json::Object& object, DesktopState& value) {
  object.field("isDictating", value.is_dictating);
  object.field("isRecording", value.is_recording);
  object.field("isPaused", value.is_paused);
  object.field("canUndo", value.can_undo);
  object.field("remark", value.remark);
  object.field("lines", value.lines);
}

void describe(json::Object& object, DeviceUpdate& value) {
  object.field("isConfirmed", value.is_confirmed);
  object.field("number", value.number);
  object.field("isDesktopThere", value.is_desktop_there);
  object.field("sessionId", value.session_id);
  object.field("pictureId", value.picture_id);
  object.field("desktop", value.desktop);
}

void describe(json::Object& object, ProblemText& value) {
  object.field("message", value.message);
}

void describe(json::Object& object, Problem& value) {
  object.field("error", value.error);
}

void describe(json::Object& object, Write& value) {
  object.field("annotationId", value.annotation_id);
  object.field("editId", value.edit_id);
  object.require(!value.edit_id.empty(), "editId", "must not be empty");
  object.require(protocol::size_of(value.edit_id) <= 100, "editId",
                 "is longer than the limit of 100");
  object.field("sequence", value.sequence);
  object.field("baseVersion", value.base_version);
  object.field("note", value.note);
  object.field("queue", value.queue);
  object.field("subject", value.subject);
  object.field("attachments", value.images);
  object.field("turn", value.turn);
}

void describe(json::Object& object, Discard& value) {
  object.field("annotationId", value.annotation_id);
}

void describe(json::Object& object, Restore& value) {
  object.field("annotationId", value.annotation_id);
}

void describe(json::Object& object, Reorder& value) {
  object.field("annotationIds", value.annotation_ids);
}

void describe(json::Object& object, Amend& value) {
  object.field("annotationId", value.annotation_id);
  object.field("successorId", value.successor_id);
}

void describe(json::Object& object, Send& value) {
  object.field("annotationIds", value.annotation_ids);
}

void describe(json::Object& /*object*/, Interrupt& /*value*/) {}

void describe(json::Object& /*object*/, WithdrawInterruption& /*value*/) {}

void describe(json::Object& object, Approve& value) {
  object.field("annotationId", value.annotation_id);
}

void describe(json::Object& object, MakeObsolete& value) {
  object.field("annotationId", value.annotation_id);
}

void describe(json::Object& object, AnotherPass& value) {
  object.field("annotationId", value.annotation_id);
  object.field("successorId", value.successor_id);
}

void describe(json::Object& object, Undo& value) {
  object.field("annotationId", value.annotation_id);
}

void describe(json::Object& object, ApproveAll& value) {
  object.field("annotationIds", value.annotation_ids);
}

void describe(json::Object& object, UndoApprovals& value) {
  object.field("annotationIds", value.annotation_ids);
}

void describe(json::Object& object, Reply& value) {
  object.field("annotationId", value.annotation_id);
  object.field("text", value.text);
  object.field("option", value.option);
}

void describe(json::Object& object, ChooseTarget& value) {
  object.field("annotationId", value.annotation_id);
  object.field("targetId", value.target_id);
  object.field("target", value.target);
  object.field("revision", value.revision);
}

void describe(json::Object& object, SeeSideEffects& value) {
  object.field("keys", value.keys);
  object.field("dismisses", value.dismisses);
}

void describe(json::Object& object, AcceptRegression& value) {
  object.field("annotationId", value.annotation_id);
}

void describe(json::Object& object, DecideOrigins& value) {
  object.field("decisions", value.decisions);
}

void describe(json::Object& /*object*/, End& /*value*/) {}

void describe(json::Object& object, Action& value) {
  describe_one_of(object, value,
                  std::array{"write",
                             "discard",
                             "restore",
                             "reorder",
                             "amend",
                             "send",
                             "interrupt",
                             "withdraw-interruption",
                             "approve",
                             "obsolete",
                             "another-pass",
                             "undo",
                             "approve-all",
                             "undo-approvals",
                             "reply",
                             "choose-target",
                             "see-side-effects",
                             "accept-regression",
                             "decide-origins",
                             "end"});
}

void describe(json::Object& object, Command& value) {
  describe(object, value.action);
  object.field("key", value.key);
  object.require(!value.key.empty(), "key", "must not be empty");
  object.require(protocol::size_of(value.key) <= 100, "key", "is longer than the limit of 100");
}

void describe(json::Object& object, Candidate& value) {
  object.field("label", value.label);
  object.field("target", value.target);
  object.field("picture", value.picture);
}

void describe(json::Object& object, ResolutionView& value) {
  object.field("archive", value.archive);
  object.field("edited", value.edited);
  object.field("resolution", value.resolution);
  object.field("reason", value.reason);
  object.field("isBroken", value.is_broken);
  object.field("isAbsent", value.is_absent);
  object.field("awaitsState", value.awaits_state);
  object.field("chosen", value.chosen);
  object.field("now", value.now);
  object.field("candidates", value.candidates);
  object.field("changed", value.changed);
  object.field("changes", value.changes);
  object.field("summary", value.summary);
  object.field("after", value.after);
  object.field("before", value.before);
  object.field("caption", value.caption);
  object.field("breakages", value.breakages);
}

void describe(json::Object& object, TargetEvidence& value) {
  object.field("targetId", value.target_id);
  object.field("before", value.before);
  object.field("noPicture", value.no_picture);
  object.field("caption", value.caption);
  object.field("archive", value.archive);
  object.field("finding", value.finding);
}

void describe(json::Object& object, PageChange& value) {
  describe(object, value.change);
  object.field("summary", value.summary);
  object.field("width", value.width);
  object.field("key", value.key);
  object.field("isSeen", value.is_seen);
}

void describe(json::Object& object, ChangedElsewhere& value) {
  object.field("route", value.route);
  object.field("changes", value.changes);
  object.field("count", value.count);
}

void describe(json::Object& object, RegressedTarget& value) {
  describe(object, value.evidence);
  object.field("target", value.target);
}

void describe(json::Object& object, Regression& value) {
  object.field("annotationId", value.annotation_id);
  object.field("number", value.number);
  object.field("note", value.note);
  object.field("targets", value.targets);
}

void describe(json::Object& object, GlimpseRequest& value) {
  object.field("id", value.id);
  object.field("place", value.place);
  object.field("route", value.route);
  object.field("width", value.width);
  object.field("height", value.height);
}

void describe(json::Object& object, JudgedAnnotation& value) {
  object.field("annotationId", value.annotation_id);
  object.field("requests", value.requests);
}

void describe(json::Object& object, SessionEvidence& value) {
  object.field("currentArchives", value.current_archives);
  object.field("archiveOrigin", value.archive_origin);
  object.field("changedElsewhere", value.changed_elsewhere);
  object.defaulted("regressions", value.regressions);
  object.defaulted("requests", value.requests);
  object.defaulted("judged", value.judged);
  object.defaulted("awaitedPages", value.awaited_pages);
  object.field("problem", value.problem);
}

void describe(json::Object& object, AnnotationView& value) {
  describe(object, value.subject);
  object.field("annotationId", value.annotation_id);
  object.field("number", value.number);
  object.field("rank", value.rank);
  object.field("state", value.state);
  object.field("discarded", value.discarded);
  object.field("note", value.note);
  object.field("version", value.version);
  object.field("editId", value.edit_id);
  object.field("attachments", value.attachments);
  object.field("turn", value.turn);
  object.field("envelopeId", value.envelope_id);
  object.field("follows", value.follows);
  object.field("supersedes", value.supersedes);
  object.field("conflictsWith", value.conflicts_with);
  object.field("messages", value.messages);
  object.defaulted("evidence", value.evidence);
  object.field("updatedAt", value.updated_at);
}

void describe(json::Object& object, AgentView& value) {
  object.field("position", value.position);
  object.field("name", value.name);
  object.field("lastCheckInAt", value.last_check_in_at);
  object.field("isWakeable", value.is_wakeable);
  object.field("wokenAt", value.woken_at);
  object.field("wakeSentence", value.wake_sentence);
}

void describe(json::Object& object, AppView& value) {
  object.field("origin", value.origin);
  object.field("follows", value.follows);
}

void describe(json::Object& object, RemoteOrigin& value) {
  object.field("origin", value.origin);
  object.field("use", value.use);
  object.field("standing", value.standing);
  object.field("declared", value.declared);
}

void describe(json::Object& object, InterruptionView& value) {
  object.field("requestedAt", value.requested_at);
  object.field("readAt", value.read_at);
}

void describe(json::Object& object, SessionView& value) {
  object.field("sessionId", value.session_id);
  object.field("displayName", value.display_name);
  object.field("app", value.app);
  object.field("project", value.project);
  object.field("path", value.path);
  object.field("sourceFile", value.source_file);
  object.field("sourceRoot", value.source_root);
  object.field("revision", value.revision);
  object.field("content", value.content);
  object.field("problem", value.problem);
  object.field("shellPort", value.shell_port);
  object.field("artifactOrigin", value.artifact_origin);
  object.field("entryUrl", value.entry_url);
  object.field("route", value.route);
  object.field("refusedAssets", value.refused_assets);
  object.field("remoteOrigins", value.remote_origins);
  object.field("agent", value.agent);
  object.field("interruption", value.interruption);
  object.field("closedCount", value.closed_count);
  object.field("pageCalls", value.page_calls);
  object.field("device", value.device);
  object.field("evidence", value.evidence);
}

void describe(json::Object& object, Update& value) {
  object.field("change", value.change);
  object.field("whole", value.whole);
  object.field("session", value.session);
  object.field("annotations", value.annotations);
}

void describe(json::Object& object, Outcome& value) {
  object.field("annotationId", value.annotation_id);
  object.field("update", value.update);
}

void describe(json::Object& object, Briefing& value) {
  object.field("text", value.text);
}

void describe(json::Object& object, SourceRequest& value) {
  object.field("target", value.target);
  object.field("revision", value.revision);
  object.require(annotation::is_revision(value.revision), "revision", "must be a revision");
}

void describe(json::Object& object, StageCheckRequest& value) {
  object.field("route", value.route);
}

void describe(json::Object& object, PostedScene& value) {
  describe(object, value.view);
  object.field("route", value.route);
  object.field("isErrorText", value.is_error_text);
  object.field("viewport", value.viewport);
  object.field("revision", value.revision);
}

void describe(json::Object& object, TracedAnnotation& value) {
  describe(object, value.subject);
  object.field("annotationId", value.annotation_id);
  object.field("number", value.number);
  object.field("note", value.note);
  object.field("attachments", value.attachments);
  object.field("turn", value.turn);
}

void describe(json::Object& object, TracedPicture& value) {
  object.field("hash", value.hash);
  object.field("width", value.width);
  object.field("height", value.height);
  object.field("bytes", value.bytes);
}

void describe(json::Object& object, TracedResult& value) {
  object.field("kind", value.kind);
  object.field("agent", value.agent);
  object.field("at", value.at);
  object.field("text", value.text);
  object.field("wholeBytes", value.whole_bytes);
  object.field("pictures", value.pictures);
}

void describe(json::Object& object, Trace& value) {
  object.field("envelope", value.envelope);
  object.field("annotations", value.annotations);
  object.field("results", value.results);
  object.field("contacts", value.contacts);
  object.field("pageCalls", value.page_calls);
  object.field("modelUses", value.model_uses);
}

void describe(json::Object& object, Engine& value) {
  object.field("id", value.id);
  object.field("name", value.name);
  object.field("variable", value.variable);
  object.field("takesKeywords", value.takes_keywords);
  object.field("destination", value.destination);
}

void describe(json::Object& object, SpeechSetup& value) {
  object.field("engines", value.engines);
  object.field("preferred", value.preferred);
  object.field("keywords", value.keywords);
  object.field("settingsFile", value.settings_file);
  object.field("problem", value.problem);
}

void describe(json::Object& object, SpeechAgreement& value) {
  object.field("origin", value.origin);
  object.field("agreed", value.agreed);
}

void describe(json::Object& object, KeywordList& value) {
  object.field("keywords", value.keywords);
}

void describe(json::Object& object, SpeechTicket& value) {
  object.field("token", value.token);
  object.field("url", value.url);
  object.field("model", value.model);
  object.field("language", value.language);
  object.field("keywords", value.keywords);
  object.field("keywordsAs", value.keywords_as);
}

} // namespace vi::protocol
