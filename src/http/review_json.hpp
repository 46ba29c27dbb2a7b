#pragma once

// The shell's API as JSON. web/protocol/api.ts is its other side.

#include "service/commands.hpp"
#include "service/view.hpp"

namespace vi::http {

service::Command decode_command(std::string_view text);
std::string encode_briefing(std::string text);
std::string encode_update(const service::Update& update);
std::string encode_outcome(const std::optional<std::string>& annotation_id, service::Update update);

} // namespace vi::http
