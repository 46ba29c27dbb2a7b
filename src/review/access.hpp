#pragma once

// Who may do what in a review.

#include "control/settings.hpp"
#include "protocol/tab.hpp"
#include "store/database/store.hpp"
#include "store/tables/sessions.hpp"
#include <set>

namespace vi::review {

/// A caller that has shown a credential for a review.
struct Client {
  store::Session session;
  std::set<protocol::Scope> scopes;

  /// Fails unless the credential has that scope.
  void require(protocol::Scope scope) const;
};

/// Proves that the service has `secret`, to a caller that sent `challenge` to `port`.
std::string proof_of(std::string_view secret, int port, std::string_view challenge);

std::string review_url(int shell_port, const store::Session& session);

/// Safe to use from any thread, but never inside a transaction.
class Access {
public:
  Access(store::Store& store, const control::DataDirectory& data, int shell_port)
      : m_store(store), m_data(data), m_shell_port(shell_port) {}

  /// Fails unless the credential is good for that session and scope. A session's capability has
  /// every scope.
  Client authorize(std::string_view session_id, std::string_view credential,
                   protocol::Scope needed) const;

  /// The session's capability. A site's is made from the extension's credential too, so that
  /// unpairing revokes it. Fails if the extension is not paired.
  std::string credential_of(const store::Session& session) const;

  /// Whether the credential still opens the session.
  bool admits(std::string_view session_id, std::string_view credential) const;

  /// The answer to a tab's challenge, which only a holder of the session's credential can give. It
  /// covers the port that the tab asked at, so that a stranger there cannot relay the challenge.
  std::string proof_for_tab(std::string_view session_id, int port,
                            std::string_view challenge) const;

  /// An address with a ticket, which leads to the review's URL once, within a few minutes. A
  /// browser is launched with it in place of the capability, since other users can read a program's
  /// arguments.
  std::string launch_url(const std::string& session_id);
  std::string review_url_for_ticket(const std::string& ticket);

private:
  struct Ticket {
    std::string session_id;
    std::chrono::steady_clock::time_point expires_at;
  };

  store::Session get_unended_session(std::string_view session_id) const;
  void forget_expired_tickets();

  store::Store& m_store;
  const control::DataDirectory& m_data;
  int m_shell_port;
  std::mutex m_mutex;
  /// Keyed by the ticket's hash, so that the time of a search tells nothing of the ticket.
  std::map<std::string, Ticket> m_tickets;
};

} // namespace vi::review
