#pragma once

// The tools' arguments. tools.json describes them to the model.

#include "annotation/picture_limit.hpp"
#include "control/control.hpp"
#include "protocol/envelope.hpp"

#include <chrono>

namespace vi::mcp {

struct CommonArguments {
  control::Format format = control::Format::text;
  std::optional<std::string> agent_id;
  std::int64_t max_images = annotation::k_default_max_images;
};

struct OpenArguments : CommonArguments {
  /// A saved page's path, or else an app's URL.
  std::optional<std::string> path;
  std::optional<std::string> url;
  std::optional<std::string> source_root;
  std::optional<std::chrono::milliseconds> wait;
  std::optional<control::HostCapabilities> capabilities;
};

struct CheckInArguments : CommonArguments {
  std::optional<std::string> session_id;
  std::optional<std::string> cursor;
  std::optional<std::chrono::milliseconds> wait;
};

struct StatusArguments : CommonArguments {
  control::IntentReference intent;
  std::optional<std::string> from;
};

struct AcknowledgeArguments : CommonArguments {
  control::IntentReference intent;
  std::optional<std::string> message;
  std::optional<std::string> question;
  std::vector<store::QuestionOption> options;
};

struct PageToolArguments : CommonArguments {
  std::optional<std::string> session_id;
  std::optional<std::string> name;
  json::Raw arguments{"{}"};
};

// These descriptions only decode.
void describe(json::Object& object, OpenArguments& arguments);
void describe(json::Object& object, CheckInArguments& arguments);
void describe(json::Object& object, StatusArguments& arguments);
void describe(json::Object& object, AcknowledgeArguments& arguments);
void describe(json::Object& object, PageToolArguments& arguments);

} // namespace vi::mcp
