#include "control/pairing.hpp"
#include "http/answers.hpp"
#include "http/routes.hpp"
#include "review/sites.hpp"
#include "util/crypto.hpp"
#include "util/text.hpp"

namespace vi::http {
namespace {

constexpr std::uint64_t k_max_site_bytes = 16384;

} // namespace

void route_extension(service::Context& context, net::Exchange& exchange,
                     std::string_view operation) {
  const auto& request = exchange.request();
  const auto credential = control::require_pairing(context.data).credential;
  if (operation == "proof") {
    exchange.respond(
        answer_of("text/plain", review::proof_of(credential, net::local_port(exchange.socket()),
                                                 request.query("challenge").value_or(""))));
    return;
  }
  if (!util::secrets_match(bearer_token(request), credential)) {
    throw util::forbidden("The extension's credential is missing, or has been revoked.");
  }
  if (operation == "projects") {
    require_method(request, "GET");
    respond_with_json(exchange, json::encode(review::projects_for_sites(context.opening)));
  } else if (operation == "sites") {
    require_method(request, "POST");
    const auto asked =
        json::decode<protocol::SiteRequest>(exchange.read_body(k_max_site_bytes), "The site");
    respond_with_json(exchange, json::encode(review::open_site(context.opening, asked)));
  } else {
    throw util::not_found("The extension has no " + util::quote(operation) + ".");
  }
}

} // namespace vi::http
