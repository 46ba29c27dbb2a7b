#pragma once

// The private API between the commands and the service. Each request is posted as JSON to its
// `k_route`, with the control token. An `mcp` process may outlive an upgrade of the service, so
// fields may be added here, but none renamed or made required.

#include "protocol/shared.hpp"
#include "util/json.hpp"
#include "util/system/clock.hpp"

#include <array>

namespace vi::control {

constexpr std::string_view k_hello_route = "/control/hello";

struct Nothing {};

/// Who is calling.
struct AgentIdentity {
  std::string id;
  /// Such as "Claude Code". Empty for a host that gave no name.
  std::string host_name;
  /// The `agentId` of this call.
  std::optional<std::string> label;
  std::string working_directory;
  util::Timestamp started_at = 0;
  /// The agents that were alive when this one started.
  std::vector<std::string> contemporaries;
};

struct HostCapabilities {
  bool embedded_ui = false;
  bool subscriptions = false;
};

struct Opened {
  std::string session_id;
  std::string review_url;
  /// The URL to launch a browser with. It works once, since other users can read the arguments.
  std::string launch_url;
  bool reused = false;
  bool tab_connected = false;
  /// A token that changes whenever another tab connects.
  std::string last_tab;
  /// The shell's port and the artifact's.
  std::vector<std::int64_t> ports;
  /// Sentences about refused assets and blocked origins.
  std::vector<std::string> remarks;
};

struct OpenRequest {
  static constexpr std::string_view k_route = "/control/open";
  using Answer = Opened;

  /// A saved page's absolute path, or else an app's URL.
  std::string path;
  std::optional<std::string> url;
  /// A site's origin, in place of both. Only the service sets it, for the extension.
  std::optional<std::string> site;
  /// Empty keeps the session's root, or gives a new session the default.
  std::string root;
  std::string working_directory;
  /// None if the review is opened from a terminal.
  std::optional<AgentIdentity> agent;
  std::optional<HostCapabilities> capabilities;
  /// Remote origins to allow for the project, for every use.
  std::vector<std::string> allow_origins;
};

enum class Format { text, json };

constexpr auto names_of(Format /*unused*/) {
  return std::array{"text", "json"};
}

/// A tool's result, ready for the agent.
struct ToolAnswer {
  std::string text;
  /// Names each envelope, reply and verdict that the result gives.
  std::vector<std::string> given;
  /// The JPEG files that follow the text.
  std::vector<std::string> pictures;
};

/// What an `open_visual_review` call has done before it checks in.
struct Opening {
  bool reused = false;
  /// Sentences for the start of the briefing.
  std::vector<std::string> remarks;
  /// A tab showed the review, or a browser was launched on it.
  bool is_shown = false;
};

struct CheckInRequest {
  static constexpr std::string_view k_route = "/control/check-in";
  using Answer = ToolAnswer;

  AgentIdentity agent;
  Format format = Format::text;
  std::optional<std::string> session_id;
  std::optional<std::string> cursor;
  std::int64_t wait_ms = 0;
  /// Whether this request continues a held call that lost its connection.
  bool resumed = false;
  /// What was `given` in the results that this agent has written out. Only the agent can know: the
  /// service may die between storing a delivery and sending it.
  std::vector<std::string> received;
  std::optional<Opening> opening;
  std::int64_t max_images = 0;
};

/// An envelope, or one Annotation in it.
struct IntentReference {
  std::optional<std::string> envelope_id;
  std::optional<std::string> annotation_id;
};

struct IntentStatusRequest {
  static constexpr std::string_view k_route = "/control/intent-status";
  using Answer = ToolAnswer;

  AgentIdentity agent;
  Format format = Format::text;
  IntentReference intent;
  /// The Annotation to start from, for an envelope that does not fit in one briefing.
  std::optional<std::string> from;
  std::int64_t max_images = 0;
};

struct AcknowledgeRequest {
  static constexpr std::string_view k_route = "/control/acknowledge";
  using Answer = ToolAnswer;

  AgentIdentity agent;
  Format format = Format::text;
  IntentReference intent;
  std::optional<std::string> message;
  std::optional<std::string> question;
  std::vector<store::QuestionOption> options;
};

/// All that a wake ever says. Several harnesses give it to the model as the person's own words.
constexpr std::string_view k_wake_sentence =
    "There is news in the visual-intent review. Call its check_in tool to get it.";

/// A waiter holds for this long at a time, and looks between holds whether it is still wanted.
constexpr std::int64_t k_waiter_hold_ms = 1000;

struct WaitRequest {
  static constexpr std::string_view k_route = "/control/wait";
  /// The id of a session that has news, or "".
  using Answer = std::string;

  /// The agent that the waiter wakes. Without one, it asks about the whole project.
  std::optional<std::string> agent_id;
  std::string working_directory;
  std::int64_t wait_ms = 0;
};

struct ExportRequest {
  static constexpr std::string_view k_route = "/control/export";
  using Answer = std::string;

  std::string envelope_id;
};

struct ImportRequest {
  static constexpr std::string_view k_route = "/control/import";
  /// The envelope's id.
  using Answer = std::string;

  /// The envelope, of version 0.2. It is text so that wrapping it does not add to its nesting.
  std::string envelope;
};

struct ExtensionRequest {
  static constexpr std::string_view k_route = "/control/extension";
  /// The folder that the extension has been written to.
  using Answer = std::string;

  std::string working_directory;
};

struct UnpairRequest : Nothing {
  static constexpr std::string_view k_route = "/control/unpair";
  /// Whether the extension was paired.
  using Answer = bool;
};

struct SessionSummary {
  std::string session_id;
  std::string artifact;
  std::string project;
  std::string revision;
  std::int64_t tabs = 0;
  std::int64_t unsent = 0;
  std::int64_t open = 0;
  std::int64_t closed = 0;
  HostCapabilities capabilities;
};

struct SessionsRequest : Nothing {
  static constexpr std::string_view k_route = "/control/sessions";
  using Answer = std::vector<SessionSummary>;
};

struct StopRequest : Nothing {
  static constexpr std::string_view k_route = "/control/stop";
  using Answer = Nothing;
};

void describe(json::Object& object, Nothing& nothing);
void describe(json::Object& object, HostCapabilities& capabilities);
void describe(json::Object& object, Opened& opened);
void describe(json::Object& object, OpenRequest& request);
void describe(json::Object& object, ToolAnswer& answer);
void describe(json::Object& object, CheckInRequest& request);
void describe(json::Object& object, IntentReference& intent);
void describe(json::Object& object, IntentStatusRequest& request);
void describe(json::Object& object, AcknowledgeRequest& request);
void describe(json::Object& object, WaitRequest& request);
void describe(json::Object& object, ExportRequest& request);
void describe(json::Object& object, ImportRequest& request);
void describe(json::Object& object, ExtensionRequest& request);
void describe(json::Object& object, SessionSummary& summary);

} // namespace vi::control
