#include "review/access.hpp"

#include "artifact/factory/kinds.hpp"
#include "control/pairing.hpp"
#include "util/crypto.hpp"
#include <fmt/core.h>

namespace vi::review {
namespace {

using protocol::Scope;
using std::chrono::steady_clock;

/// A ticket lasts minutes, since a browser may first ask which profile to use.
constexpr std::chrono::minutes k_ticket_lifetime{5};

} // namespace

void Client::require(Scope scope) const {
  if (!scopes.contains(scope)) {
    throw util::forbidden(
        fmt::format("This credential may not {} in this review.", json::name_of(scope)));
  }
}

std::string proof_of(std::string_view secret, int port, std::string_view challenge) {
  return util::hmac_sha256_hex(secret, fmt::format("{}:{}", port, challenge));
}

std::string review_url(int shell_port, const store::Session& session) {
  return fmt::format("http://{}:{}/review/{}#{}", artifact::names_of(session).host, shell_port,
                     session.id, session.capability);
}

Client Access::authorize(std::string_view session_id, std::string_view credential,
                         Scope needed) const {
  auto session = get_unended_session(session_id);
  if (!util::secrets_match(credential, credential_of(session))) {
    throw util::forbidden("The capability is missing or wrong for this session. Use the whole URL "
                          "that `visual-intent open` prints, with the part after the #.");
  }
  Client client{std::move(session),
                {Scope::read, Scope::draw, Scope::write, Scope::send, Scope::decide}};
  client.require(needed);
  return client;
}

std::string Access::credential_of(const store::Session& session) const {
  return artifact::names_of(session).is_in_extension
             ? util::hmac_sha256_hex(control::require_pairing(m_data).credential,
                                     session.capability)
             : session.capability;
}

bool Access::admits(std::string_view session_id, std::string_view credential) const {
  try {
    authorize(session_id, credential, Scope::read);
    return true;
  } catch (const util::Failure&) {
    return false;
  }
}

std::string Access::proof_for_tab(std::string_view session_id, int port,
                                  std::string_view challenge) const {
  return proof_of(credential_of(get_unended_session(session_id)), port, challenge);
}

std::string Access::launch_url(const std::string& session_id) {
  const auto ticket = util::random_secret();
  const std::lock_guard lock(m_mutex);
  forget_expired_tickets();
  m_tickets[util::sha256_hex(ticket)] = {session_id, steady_clock::now() + k_ticket_lifetime};
  return fmt::format("http://localhost:{}/launch/{}", m_shell_port, ticket);
}

std::string Access::review_url_for_ticket(const std::string& ticket) {
  const std::lock_guard lock(m_mutex);
  forget_expired_tickets();
  const auto issued = m_tickets.extract(util::sha256_hex(ticket));
  if (!issued) {
    throw util::gone("This address opens a review only once, and has been used or is too old. Run "
                     "`visual-intent open`, or ask the agent to open the review again.");
  }
  return review_url(m_shell_port, get_unended_session(issued.mapped().session_id));
}

store::Session Access::get_unended_session(std::string_view session_id) const {
  auto transaction = m_store.begin();
  auto session = store::get_session(transaction, session_id);
  if (session.has_ended()) {
    throw util::gone("This session has been ended. Its Annotations are kept: open the artifact "
                     "again for a new URL.");
  }
  return session;
}

void Access::forget_expired_tickets() {
  std::erase_if(m_tickets,
                [](const auto& entry) { return entry.second.expires_at < steady_clock::now(); });
}

} // namespace vi::review
