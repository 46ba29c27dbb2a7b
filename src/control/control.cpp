#include "control/control.hpp"

#include "util/text.hpp"

namespace vi::control {
namespace {

/// Percent-encodes a path, since a file's name need not be UTF-8, and JSON must be.
void path_field(json::Object& object, std::string_view key, std::string& path) {
  auto encoded = util::percent_encode_path(path);
  object.field(key, encoded);
  if (object.reading()) {
    path = util::percent_decode(encoded);
  }
}

} // namespace

void describe(json::Object& /*object*/, Nothing& /*nothing*/) {}

void describe(json::Object& object, AgentIdentity& agent) {
  object.field("id", agent.id);
  object.field("hostName", agent.host_name);
  object.field("label", agent.label);
  path_field(object, "workingDirectory", agent.working_directory);
  object.field("startedAt", agent.started_at);
  object.field("contemporaries", agent.contemporaries);
}

void describe(json::Object& object, HostCapabilities& capabilities) {
  object.defaulted("embeddedUI", capabilities.embedded_ui);
  object.defaulted("subscriptions", capabilities.subscriptions);
}

void describe(json::Object& object, Opened& opened) {
  object.field("sessionId", opened.session_id);
  object.field("reviewUrl", opened.review_url);
  object.defaulted("launchUrl", opened.launch_url);
  object.field("reused", opened.reused);
  object.field("tabConnected", opened.tab_connected);
  object.field("lastTab", opened.last_tab);
  object.field("ports", opened.ports);
  object.field("remarks", opened.remarks);
}

void describe(json::Object& object, OpenRequest& request) {
  path_field(object, "path", request.path);
  object.field("url", request.url);
  path_field(object, "root", request.root);
  path_field(object, "workingDirectory", request.working_directory);
  object.field("agent", request.agent);
  object.field("capabilities", request.capabilities);
  object.defaulted("allowOrigins", request.allow_origins);
}

void describe(json::Object& object, ToolAnswer& answer) {
  object.field("text", answer.text);
  object.field("envelopeIds", answer.given);
  object.field("pictures", answer.pictures);
}

void describe(json::Object& object, Opening& opening) {
  object.field("reused", opening.reused);
  object.field("remarks", opening.remarks);
  object.defaulted("isShown", opening.is_shown);
}

void describe(json::Object& object, CheckInRequest& request) {
  object.field("agent", request.agent);
  object.field("format", request.format);
  object.field("sessionId", request.session_id);
  object.field("cursor", request.cursor);
  object.field("waitMs", request.wait_ms);
  object.field("resumed", request.resumed);
  object.field("received", request.received);
  object.field("opening", request.opening);
  object.field("maxImages", request.max_images);
}

void describe(json::Object& object, IntentReference& intent) {
  object.field("envelopeId", intent.envelope_id);
  object.field("annotationId", intent.annotation_id);
}

void describe(json::Object& object, IntentStatusRequest& request) {
  object.field("agent", request.agent);
  object.field("format", request.format);
  describe(object, request.intent);
  object.field("from", request.from);
  object.field("maxImages", request.max_images);
}

void describe(json::Object& object, AcknowledgeRequest& request) {
  object.field("agent", request.agent);
  object.field("format", request.format);
  describe(object, request.intent);
  object.field("message", request.message);
  object.field("question", request.question);
  object.defaulted("options", request.options);
}

void describe(json::Object& object, WaitRequest& request) {
  object.field("agentId", request.agent_id);
  path_field(object, "workingDirectory", request.working_directory);
  object.field("waitMs", request.wait_ms);
}

void describe(json::Object& object, ExportRequest& request) {
  object.field("envelopeId", request.envelope_id);
}

void describe(json::Object& object, ImportRequest& request) {
  object.field("envelope", request.envelope);
}

void describe(json::Object& object, ExtensionRequest& request) {
  object.field("workingDirectory", request.working_directory);
}

void describe(json::Object& object, SessionSummary& summary) {
  object.field("sessionId", summary.session_id);
  object.field("artifact", summary.artifact);
  object.field("project", summary.project);
  object.field("revision", summary.revision);
  object.field("tabs", summary.tabs);
  object.field("unsent", summary.unsent);
  object.field("open", summary.open);
  object.field("closed", summary.closed);
  object.field("capabilities", summary.capabilities);
}

} // namespace vi::control
