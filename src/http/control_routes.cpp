#include "artifact/files/project.hpp"
#include "check/runner/checks.hpp"
#include "control/pairing.hpp"
#include "control/provider_control.hpp"
#include "delivery/acknowledgement.hpp"
#include "delivery/check_in.hpp"
#include "delivery/envelopes.hpp"
#include "delivery/intent_status.hpp"
#include "delivery/page_tools.hpp"
#include "delivery/waking.hpp"
#include "http/answers.hpp"
#include "http/extension.hpp"
#include "http/routes.hpp"
#include "providers/summary.hpp"
#include "review/opening.hpp"
#include "review/sessions.hpp"
#include "service/trial.hpp"
#include "util/crypto.hpp"
#include "util/text.hpp"

#include <fmt/core.h>

namespace vi::http {
namespace {

/// Room for the largest envelope that can be imported.
constexpr std::uint64_t k_max_import_bytes = std::uint64_t{256} << 20U;
/// Room for a tool's arguments, and what the agent adds to them.
constexpr std::uint64_t k_max_request_bytes = std::uint64_t{16} << 20U;
/// The same limit as for an MCP message.
constexpr std::uint64_t k_max_arguments_bytes = std::uint64_t{4} << 20U;

template <class Request>
Request read(net::Exchange& exchange, std::uint64_t max_bytes = k_max_request_bytes) {
  return json::decode<Request>(exchange.read_body(max_bytes), "The request");
}

template <class Answer>
void write(net::Exchange& exchange, const Answer& answer) {
  respond_with_json(exchange, json::encode(answer));
}

void require_control(const service::Service& service, const net::Request& request) {
  if (!util::secrets_match(bearer_token(request), service.record().token)) {
    throw util::forbidden("The control token is missing or wrong.");
  }
  require_method(request, "POST");
}

/// Refuses a relative path, since the service's working directory is not the caller's.
void require_absolute(std::optional<std::string>& path, std::string_view name) {
  if (!path) {
    return;
  }
  if (!path->starts_with('/') && !path->starts_with("file:/")) {
    throw util::invalid(
        fmt::format("`{}` must be an absolute path, not {}.", name, util::quote(*path)));
  }
  path = control::absolute_path(*path);
}

void decide_on_models(const providers::Parts& parts, const control::AgreementRequest& request) {
  if (request.agreed) {
    agree_to(parts, request.origin, store::Cover::everything);
  } else {
    withdraw_from(parts, request.origin);
  }
}

} // namespace

void route_handoff(service::Service& service, net::Exchange& exchange) {
  require_control(service, exchange.request());
  auto arguments =
      json::decode<check::Arguments>(exchange.read_body(k_max_arguments_bytes), "The request");
  require_absolute(arguments.path, "path");
  require_absolute(arguments.source_root, "sourceRoot");
  arguments.handoff = true;
  write(exchange,
        check_artifact(service.context().checks, {arguments}, on_hang_up(exchange)).handoff);
}

void route_control(service::Service& service, net::Exchange& exchange) {
  using namespace control;
  const auto& request = exchange.request();
  const auto path = request.path();
  if (path == k_hello_route) {
    const auto proof = proof_for(service.record(), request.query("challenge").value_or(""));
    exchange.respond(answer_of("text/plain", proof));
    return;
  }
  require_control(service, request);

  auto& context = service.context();
  if (path == OpenRequest::k_route) {
    write(exchange, open_session(context.opening, read<OpenRequest>(exchange)));
  } else if (path == CheckInRequest::k_route) {
    if (const auto answer =
            check_in(context.deliveries, read<CheckInRequest>(exchange), exchange.socket())) {
      write(exchange, *answer);
    }
  } else if (path == IntentStatusRequest::k_route) {
    write(exchange, intent_status(context.deliveries, read<IntentStatusRequest>(exchange)));
  } else if (path == AcknowledgeRequest::k_route) {
    write(exchange, acknowledge(context.deliveries, read<AcknowledgeRequest>(exchange)));
  } else if (path == WaitRequest::k_route) {
    write(exchange,
          wait_for_news(context.deliveries, read<WaitRequest>(exchange), exchange.socket()));
  } else if (path == PageToolRequest::k_route) {
    write(exchange,
          use_page_tools(context.deliveries, read<PageToolRequest>(exchange), exchange.socket()));
  } else if (path == CheckRequest::k_route) {
    write(exchange,
          check_artifact(context.checks, read<CheckOrder>(exchange), on_hang_up(exchange)));
  } else if (path == CheckToolRequest::k_route) {
    write(exchange, answer_check(context.checks, read<CheckOrder>(exchange), on_hang_up(exchange)));
  } else if (path == CheckProgressRequest::k_route) {
    const auto id = read<CheckProgressRequest>(exchange).id;
    write(exchange, context.checker.progress_of(id).value_or(""));
  } else if (path == ExportRequest::k_route) {
    write(exchange, delivery::export_envelope(context.storage.store,
                                              read<ExportRequest>(exchange).envelope_id));
  } else if (path == ImportRequest::k_route) {
    const auto imported = read<ImportRequest>(exchange, k_max_import_bytes);
    write(exchange, delivery::import_envelope(context.storage.store, imported.envelope));
  } else if (path == SessionsRequest::k_route) {
    auto summaries = review::summarize_sessions(context.storage.store);
    for (auto& summary : summaries) {
      summary.tabs = context.connections.tabs(summary.session_id);
    }
    write(exchange, summaries);
  } else if (path == ExtensionRequest::k_route) {
    const auto folder = read<ExtensionRequest>(exchange).working_directory;
    write_extension(context.data, context.port, artifact::project_of_agent(folder));
    write(exchange, context.data.extension().native());
  } else if (path == UnpairRequest::k_route) {
    const bool was_paired = remove_pairing(context.data);
    context.changes.notify();
    write(exchange, was_paired);
  } else if (path == ProvidersRequest::k_route) {
    write(exchange, providers::summarize(context.data));
  } else if (path == AgreementRequest::k_route) {
    decide_on_models(context.providers, read<AgreementRequest>(exchange));
    write(exchange, Nothing());
  } else if (path == TrialRequest::k_route) {
    read<Nothing>(exchange);
    write(exchange,
          service::try_providers(context.providers, context.chromium, on_hang_up(exchange)));
  } else if (path == StopRequest::k_route) {
    write(exchange, read<Nothing>(exchange));
    service.stop();
  } else {
    throw util::not_found("This service has no such operation. Restart the agent.");
  }
}

} // namespace vi::http
