#pragma once

#include "markup/origins.hpp"
#include "net/message.hpp"

#include <chrono>
#include <functional>

namespace vi::providers {

/// Where an engine or a model is, and the key that it takes.
struct Endpoint {
  markup::Origin origin;
  /// The path: empty, or from the root with no final slash.
  std::string path;
  /// The key, which may be empty. It goes into requests to `origin`, and nowhere else.
  std::string key;

  bool uses_tls() const;
  /// The host, with the port unless that is the scheme's default.
  std::string host() const;
  /// The origin with `ws` or `wss`.
  std::string socket_origin() const;
};

/// Parses an engine's URL. A failure names `setting` and never quotes `url`, which may hold a
/// secret.
Endpoint parse_endpoint(std::string_view url, std::string_view setting);

/// Whether nobody waits for an answer any more.
using IsAbandoned = std::function<bool()>;

struct Timeouts {
  std::chrono::seconds limit;
  IsAbandoned is_abandoned;
};

/// Posts once. Fails with a clause if no answer comes.
net::Response post(const Endpoint& endpoint, net::Request request, const Timeouts& timeout);

/// What a status that is no success means, as a clause. `variable` is the one that may hold the
/// key.
std::string meaning_of(unsigned status, std::string_view variable);

/// Makes another server's words fit to show: one short line, without the key.
std::string safe_to_show(const Endpoint& endpoint, std::string text);

} // namespace vi::providers
