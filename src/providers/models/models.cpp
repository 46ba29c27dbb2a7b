#include "providers/models/models.hpp"

#include "providers/models/chat.hpp"
#include "providers/vendors.hpp"
#include "store/database/attempt.hpp"

#include <fmt/core.h>

namespace vi::providers {
namespace {

using store::Cover;

/// The timeout is long, since a local model on a CPU is slow. The person can stop it sooner.
constexpr std::chrono::seconds k_timeout{300};

Model agreed_model(const Parts& parts, std::optional<Model> Settings::*which,
                   const std::string& origin) {
  const auto settings = parts.settings();
  const auto& model = settings.*which;
  if (!model) {
    throw util::conflict(settings.model_problem.value_or(k_no_model));
  }
  const auto destination = destination_of(parts, model->endpoint, Cover::everything);
  if (destination.origin != origin) {
    throw util::conflict(
        fmt::format("{} is now at {}, so nothing was sent.", model->title(), destination.host));
  }
  if (!destination.agreed) {
    throw util::forbidden(
        fmt::format("You have not agreed to ask a model at {}.", destination.host));
  }
  return *model;
}

} // namespace

protocol::ModelSetup model_setup(const Parts& parts) {
  const auto settings = parts.settings();
  const auto view_of =
      [&](const std::optional<Model>& model) -> std::optional<protocol::ModelView> {
    if (!model) {
      return std::nullopt;
    }
    return {{model->provider, model->title(),
             destination_of(parts, model->endpoint, Cover::everything)}};
  };
  return {view_of(settings.model), view_of(settings.voice), parts.settings_file,
          settings.model_problem};
}

protocol::ChatReply reply_to(const Parts& parts, const ModelRequest& request,
                             const protocol::Chat& chat) {
  const auto model = agreed_model(parts, &Settings::model, request.origin);
  const auto began = util::now();
  const auto record = [&](std::string detail, std::optional<protocol::Usage> usage) {
    record_use(parts, request.session_id,
               {request.purpose, model.title(), std::move(detail), usage, util::now() - began});
  };
  try {
    auto reply = ask(model, chat, {k_timeout, request.is_abandoned});
    // What the oracle says is kept nowhere, since an agent can read the store.
    record(request.purpose == protocol::Purpose::lint ? reply.text : "", reply.usage);
    return reply;
  } catch (const util::Failure& failure) {
    record(failure.what(), std::nullopt);
    throw;
  }
}

protocol::VoiceTicket issue_voice_ticket(const Parts& parts, const ModelRequest& request) {
  auto [token, url] =
      request_token(agreed_model(parts, &Settings::voice, request.origin), request.is_abandoned);
  return {std::move(token), std::move(url)};
}

void record_use(const Parts& parts, const std::string& session_id, protocol::ModelUse use) {
  use.at = util::now();
  use.dollars = use.usage ? estimate_cost(parts.settings(), use.model, *use.usage) : std::nullopt;
  auto transaction = parts.store.begin();
  store::add_model_use(transaction, session_id, use);
  store::try_commit(transaction);
}

} // namespace vi::providers
