#include "artifact/app/dev_server.hpp"

#include "artifact/app/app_origins.hpp"
#include "artifact/serving/access.hpp"
#include "net/headers.hpp"
#include "net/loopback.hpp"
#include "net/relay/fetch.hpp"
#include "util/text.hpp"

#include <fmt/core.h>

#include <cerrno>

namespace vi::artifact {
namespace {

using namespace std::chrono_literals;

/// The timeout is short, since loopback accepts or refuses at once, unless the server's queue is
/// full.
constexpr auto k_connect_timeout = 50ms;

/// Fails unless all of the host's addresses are loopback and the port is not ours. The message is a
/// clause for the caller's sentence.
std::vector<std::string> checked_addresses(const markup::Origin& origin,
                                           const IsOwnPort& is_own_port) {
  auto addresses = net::addresses_of(origin.host);
  if (addresses.empty()) {
    throw util::forbidden(fmt::format(
        "the name {} does not resolve, so it is not known to be on loopback", origin.host));
  }
  for (const auto& address : addresses) {
    if (!net::is_loopback_address(address)) {
      const auto resolved = address == origin.host ? "" : " resolves to " + address + ", which";
      throw util::forbidden(
          fmt::format("{}{} is not a loopback address of this machine", origin.host, resolved));
    }
  }
  if (is_own_port && is_own_port(origin.port)) {
    throw util::forbidden(fmt::format("port {} is visual-intent's own", origin.port));
  }
  return addresses;
}

} // namespace

void require_reviewable(const markup::Origin& origin, const IsOwnPort& is_own_port) {
  try {
    checked_addresses(origin, is_own_port);
  } catch (const util::Failure& failure) {
    throw util::forbidden(
        fmt::format("{} cannot be reviewed: {}. Give the address of a dev server "
                    "on this machine, such as http://localhost:5173. The person can "
                    "review any other site in their own tab, after `visual-intent extension`.",
                    origin.text, failure.what()));
  }
}

struct DevServer::State {
  markup::Origin origin;
  IsOwnPort is_own_port;
  net::LinkPool pool{[this](net::Deadline deadline, int caller_socket) {
    return connect(deadline, caller_socket);
  }};
  std::mutex mutex;
  std::string cookies;

  /// Connects to the server. The result is empty if the server is there, and too busy to accept by
  /// the deadline.
  util::Descriptor reach(net::Deadline deadline, int caller_socket) const {
    for (const auto& address : checked_addresses(origin, is_own_port)) {
      auto socket = net::connect_to_address(address, origin.port, deadline, caller_socket);
      if (socket || errno == ETIMEDOUT) {
        return socket;
      }
    }
    throw util::unavailable("nothing is listening there");
  }

  net::Link connect(net::Deadline deadline, int caller_socket) const {
    auto socket = reach(deadline, caller_socket);
    if (!socket) {
      throw util::unavailable("it accepts no connection");
    }
    net::Link link(std::move(socket));
    if (is_secure(origin)) {
      link.secure(origin.host, deadline, caller_socket);
    }
    return link;
  }

  std::string sentence(std::string_view why) const {
    return fmt::format("The dev server at {} does not answer: {}.", origin.text, why);
  }
};

DevServer::DevServer(markup::Origin origin, IsOwnPort is_own_port)
    : m_state(std::make_unique<State>()) {
  m_state->origin = std::move(origin);
  m_state->is_own_port = std::move(is_own_port);
}

DevServer::~DevServer() = default;

const markup::Origin& DevServer::origin() const {
  return m_state->origin;
}

std::optional<std::string> DevServer::problem() const {
  try {
    m_state->reach(std::chrono::steady_clock::now() + k_connect_timeout, -1);
    return std::nullopt;
  } catch (const util::Failure& failure) {
    return m_state->sentence(failure.what());
  }
}

net::Response DevServer::fetch(const Fetch& request) const {
  // A target may come from the page, and must not be able to end the request line.
  const auto target = local_location(request.target.substr(0, request.target.find('#')));
  if (!target) {
    throw util::invalid(fmt::format("{} is not a path in the app.", util::quote(request.target)));
  }
  net::Request get{.method = "GET", .target = *target, .headers = request.headers};
  get.headers.emplace(get.headers.begin(), "Host", authority_of(origin()));
  if (get.header("Accept").empty()) {
    get.headers.emplace_back("Accept", "*/*");
  }
  net::set_header(get.headers, "Accept-Encoding", "identity");
  if (const std::lock_guard lock(m_state->mutex); request.as_person && !m_state->cookies.empty()) {
    net::set_header(get.headers, "Cookie", m_state->cookies);
  }
  try {
    return net::fetch(m_state->pool, get, request.max_bytes,
                      std::chrono::steady_clock::now() + request.timeout);
  } catch (const util::Failure& failure) {
    throw util::Failure(failure.kind(),
                        fmt::format("Cannot get {} from the dev server at {}: {}.",
                                    util::quote(*target), origin().text, failure.what()));
  }
}

void DevServer::relay(net::Exchange& exchange, net::Request request, const net::EditResponse& edit,
                      const net::FailureResponse& failure_response) const {
  net::relay(exchange, std::move(request), m_state->pool, edit,
             [&](std::string_view why) { return failure_response(m_state->sentence(why)); });
}

bool DevServer::has_cookies() const {
  const std::lock_guard lock(m_state->mutex);
  return !m_state->cookies.empty();
}

void DevServer::remember_cookies(std::string_view header) {
  const std::lock_guard lock(m_state->mutex);
  m_state->cookies = header;
}

} // namespace vi::artifact
