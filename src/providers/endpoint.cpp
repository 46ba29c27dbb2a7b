#include "providers/endpoint.hpp"

#include "net/remote.hpp"
#include "util/text.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace vi::providers {
namespace {

constexpr std::uint64_t k_max_answer_bytes = std::uint64_t{4} << 20U;
constexpr std::size_t k_max_shown_bytes = 200;

bool is_path_character(char byte) {
  return byte > ' ' && byte <= '~' && byte != '?' && byte != '#';
}

std::optional<markup::Origin> origin_in(std::string_view text) {
  try {
    return markup::parse_origin(text);
  } catch (const util::Failure&) {
    return std::nullopt;
  }
}

} // namespace

bool Endpoint::uses_tls() const {
  return origin.text.starts_with("https:");
}

std::string Endpoint::host() const {
  return origin.text.substr(origin.text.rfind('/') + 1);
}

std::string Endpoint::socket_origin() const {
  return (uses_tls() ? "wss://" : "ws://") + host();
}

Endpoint parse_endpoint(std::string_view url, std::string_view setting) {
  url = util::trim(url);
  const auto path_start = std::min(url.find('/', url.find("://") + 3), url.size());
  auto path = url.substr(path_start);
  path.remove_suffix(path.ends_with('/') ? 1 : 0);
  const auto origin = origin_in(url.substr(0, path_start));
  if (!origin || origin->host == "0.0.0.0" || !std::ranges::all_of(path, is_path_character)) {
    throw util::invalid(fmt::format("{} must be a URL such as http://localhost:8080 or "
                                    "https://speech.example.com, with no user name or query.",
                                    setting));
  }
  Endpoint endpoint{.origin = *origin, .path = std::string(path)};
  if (!endpoint.uses_tls() && !origin->is_loopback()) {
    throw util::invalid(fmt::format("{} would send to another machine unencrypted. Use "
                                    "https://, or forward its port to localhost with ssh -L.",
                                    setting));
  }
  return endpoint;
}

net::Response post(const Endpoint& endpoint, net::Request request, const Timeouts& timeout) {
  request.target.insert(0, endpoint.origin.text);
  try {
    auto answer = net::post_remote(endpoint.origin.host, request, k_max_answer_bytes, timeout.limit,
                                   timeout.is_abandoned);
    if (answer.status / 100 == 3) {
      throw util::unavailable("it answered with a redirect, which is never followed");
    }
    return answer;
  } catch (const util::Failure& failure) {
    // A clause may quote the server's certificate.
    throw util::unavailable(safe_to_show(endpoint, failure.what()));
  }
}

std::string meaning_of(unsigned status, std::string_view variable) {
  if (status == 401 || status == 403) {
    return fmt::format(
        "it refused the key (status {}). Correct it in speech.json{}", status,
        variable.empty()
            ? ""
            : fmt::format(", or set {} and run `visual-intent stop`, since the service "
                          "keeps the environment that it started with",
                          variable));
  }
  if (status == 402 || status == 429) {
    return fmt::format("the account is over its quota or rate limit (status {})", status);
  }
  return fmt::format("it answered with status {}", status);
}

std::string safe_to_show(const Endpoint& endpoint, std::string text) {
  // A server may echo only a part of the key, so any word with a piece of it goes.
  const auto key = util::to_lower(endpoint.key);
  const auto piece = std::min<std::size_t>(key.size(), 6);
  const auto has_piece = [&](const std::string& word) {
    for (std::size_t start = 0; piece > 0 && start + piece <= key.size(); ++start) {
      if (word.find(key.substr(start, piece)) != std::string::npos) {
        return true;
      }
    }
    return false;
  };
  text = util::one_line(util::shorten(text, 2 * k_max_shown_bytes));
  std::vector<std::string> words;
  for (const auto word : util::split(util::trim(text), ' ')) {
    words.emplace_back(has_piece(util::to_lower(word)) ? "[key]" : word);
  }
  return util::shorten(util::join(words, " "), k_max_shown_bytes);
}

} // namespace vi::providers
