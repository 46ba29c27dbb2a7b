#include "http/review_json.hpp"

#include "http/evidence_json.hpp"

namespace vi::artifact {

void describe(json::Object& object, RefusedAsset& asset) {
  object.field("reference", asset.reference);
  object.field("reason", asset.reason);
  object.field("remedy", asset.remedy);
}

} // namespace vi::artifact

namespace vi::store {

void describe(json::Object& object, Message& message) {
  object.field("agent", message.agent);
  object.field("text", message.text);
  object.field("at", message.at);
}

void describe(json::Object& object, OriginDecision& decision) {
  object.field("origin", decision.origin);
  object.field("use", decision.use);
  object.field("allowed", decision.allowed);
}

} // namespace vi::store

namespace vi::service {
namespace {

using annotation::Act;

constexpr std::size_t k_max_key_bytes = 100;

enum class CommandType {
  write,
  discard,
  restore,
  send,
  reorder,
  approve,
  obsolete,
  another_pass,
  choose_target,
  amend,
  undo,
  interrupt,
  withdraw_interruption,
  end,
  decide_origins,
};

constexpr auto names_of(CommandType /*unused*/) {
  return std::array{"write",
                    "discard",
                    "restore",
                    "send",
                    "reorder",
                    "approve",
                    "obsolete",
                    "another-pass",
                    "choose-target",
                    "amend",
                    "undo",
                    "interrupt",
                    "withdraw-interruption",
                    "end",
                    "decide-origins"};
}

void read_key(json::Object& object, std::string_view name, std::string& key) {
  object.field(name, key);
  object.require(!key.empty() && key.size() <= k_max_key_bytes, name, "must be 1 to 100 bytes");
}

std::string read_annotation_id(json::Object& object) {
  std::string id;
  object.field("annotationId", id);
  return id;
}

ChooseTarget read_choice(json::Object& object) {
  ChooseTarget choice{read_annotation_id(object)};
  object.field("targetId", choice.target_id);
  object.field("target", choice.target);
  object.field("revision", choice.revision);
  return choice;
}

Write read_write(json::Object& object) {
  Write write{read_annotation_id(object)};
  read_key(object, "editId", write.edit.id);
  object.field("sequence", write.edit.sequence);
  object.field("baseVersion", write.base_version);
  object.field("note", write.note);
  object.field("queue", write.queue);
  object.field("subject", write.subject);
  object.field("attachments", write.images);
  object.field("turn", write.turn);
  return write;
}

} // namespace

/// Reads only.
void describe(json::Object& object, Command& command) {
  read_key(object, "key", command.key);
  auto type = CommandType::write;
  object.field("type", type);
  switch (type) {
  case CommandType::write:
    command.action = read_write(object);
    break;
  case CommandType::discard:
    command.action = PlainAct{Act::discard, read_annotation_id(object)};
    break;
  case CommandType::restore:
    command.action = PlainAct{Act::restore, read_annotation_id(object)};
    break;
  case CommandType::send:
    object.field("annotationIds", command.action.emplace<Send>().annotation_ids);
    break;
  case CommandType::approve:
    command.action = PlainAct{Act::approve, read_annotation_id(object)};
    break;
  case CommandType::obsolete:
    command.action = PlainAct{Act::make_obsolete, read_annotation_id(object)};
    break;
  case CommandType::another_pass:
    command.action = AnotherPass{read_annotation_id(object)};
    object.field("successorId", std::get<AnotherPass>(command.action).successor_id);
    break;
  case CommandType::choose_target:
    command.action = read_choice(object);
    break;
  case CommandType::amend:
    command.action = Amend{read_annotation_id(object)};
    object.field("successorId", std::get<Amend>(command.action).successor_id);
    break;
  case CommandType::reorder:
    object.field("annotationIds", command.action.emplace<Reorder>().annotation_ids);
    break;
  case CommandType::interrupt:
    command.action = SessionAct::interrupt;
    break;
  case CommandType::withdraw_interruption:
    command.action = SessionAct::withdraw_interruption;
    break;
  case CommandType::end:
    command.action = SessionAct::end;
    break;
  case CommandType::decide_origins:
    object.field("decisions", command.action.emplace<DecideOrigins>().decisions);
    break;
  case CommandType::undo:
    command.action = Undo{read_annotation_id(object)};
    break;
  }
}

void describe(json::Object& object, AgentView& agent) {
  object.field("position", agent.position);
  object.field("name", agent.name);
  object.field("lastCheckInAt", agent.last_check_in_at);
}

void describe(json::Object& object, InterruptionView& interruption) {
  object.field("requestedAt", interruption.requested_at);
  object.field("readAt", interruption.read_at);
}

void describe(json::Object& object, RemoteOrigin& remote) {
  object.field("origin", remote.origin);
  object.field("use", remote.use);
  object.field("standing", remote.standing);
  object.field("declared", remote.declared);
}

void describe(json::Object& object, AppView& app) {
  object.field("origin", app.origin);
  object.field("follows", app.follows);
}

void describe(json::Object& object, SessionView& session) {
  object.field("sessionId", session.session_id);
  object.field("displayName", session.display_name);
  object.field("app", session.app);
  object.field("project", session.project);
  object.field("path", session.path);
  object.field("sourceFile", session.source_file);
  object.field("sourceRoot", session.source_root);
  object.field("revision", session.page.revision);
  object.field("content", session.page.content);
  object.field("problem", session.page.problem);
  object.field("artifactOrigin", session.artifact_origin);
  object.field("entryUrl", session.entry_url);
  object.field("route", session.route);
  object.field("refusedAssets", session.page.refused_assets);
  object.field("remoteOrigins", session.remote_origins);
  object.field("agent", session.agent);
  object.field("closedCount", session.closed_count);
  object.field("evidence", session.evidence);
  object.field("interruption", session.interruption);
}

/// Writes only.
void describe(json::Object& object, AnnotationView& view) {
  auto& annotation = view.annotation;
  auto state = annotation.lifecycle.state();
  bool discarded = annotation.lifecycle.is_discarded();
  object.field("annotationId", annotation.id);
  object.field("number", annotation.number);
  object.field("rank", annotation.rank);
  object.field("state", state);
  object.field("discarded", discarded);
  object.field("note", annotation.note);
  object.field("version", annotation.version);
  object.field("editId", annotation.last_edit.id);
  describe(object, annotation.subject);
  object.field("envelopeId", annotation.envelope_id);
  object.field("follows", annotation.follows);
  object.field("supersedes", annotation.supersedes);
  object.field("attachments", annotation.images);
  object.field("turn", annotation.turn);
  object.field("conflictsWith", annotation.conflicts_with);
  object.field("messages", view.messages);
  object.field("evidence", view.evidence);
  object.field("updatedAt", annotation.updated_at);
}

void describe(json::Object& object, Update& update) {
  object.field("change", update.change);
  object.field("whole", update.whole);
  object.field("session", update.session);
  object.field("annotations", update.annotations);
}

} // namespace vi::service

namespace vi::http {
namespace {

struct Briefing {
  std::string text;
};

void describe(json::Object& object, Briefing& briefing) {
  object.field("text", briefing.text);
}

struct Outcome {
  std::optional<std::string> annotation_id;
  service::Update update;
};

void describe(json::Object& object, Outcome& outcome) {
  object.field("annotationId", outcome.annotation_id);
  object.field("update", outcome.update);
}

} // namespace

service::Command decode_command(std::string_view text) {
  return json::decode<service::Command>(text, "The command");
}

std::string encode_briefing(std::string text) {
  return json::encode(Briefing{std::move(text)});
}

std::string encode_update(const service::Update& update) {
  return json::encode(update);
}

std::string encode_outcome(const std::optional<std::string>& annotation_id,
                           service::Update update) {
  return json::encode(Outcome{annotation_id, std::move(update)});
}

} // namespace vi::http
