#include "artifact/app/app_documents.hpp"

#include "artifact/app/app_headers.hpp"
#include "artifact/app/app_policy.hpp"
#include "artifact/serving/entry.hpp"
#include "markup/characters.hpp"
#include "markup/layer_injector.hpp"
#include "net/decoding.hpp"
#include "net/headers.hpp"
#include "util/crypto.hpp"
#include "util/text.hpp"

#include <fmt/core.h>

#include <utility>

namespace vi::artifact {
namespace {

using markup::escape_attribute;

constexpr std::string_view k_notice = R"(<!doctype html>
<html lang="en"><head>{tag}<title>{title}</title><style>
:root {{ color-scheme: light dark; font: 15px/1.5 system-ui, sans-serif }}
main {{ max-width: 34em; margin: 22vh auto 0; padding: 0 24px; overflow-wrap: anywhere }}
h1 {{ font-size: 18px }}
</style></head><body><main><h1>{title}</h1><p>{text}</p></main></body></html>
)";

/// `more` is further attributes, each after a space.
std::string tag_of(const AppLayer& layer, std::string_view more) {
  return fmt::format(
      R"(<script src="{}" data-shell="{}" data-revision="{}" data-content="{}" data-app="{}"{}></script>)",
      k_layer_path, layer.shell, layer.revision, layer.content, layer.origins.app.text, more);
}

std::string charset_in(const net::Headers& headers) {
  constexpr std::string_view key = "charset=";
  const auto type = util::to_lower(net::find_header(headers, "Content-Type"));
  const auto found = type.find(key);
  if (found == std::string::npos) {
    return {};
  }
  auto charset = type.substr(found + key.size());
  std::erase(charset, '"');
  return std::string(util::trim(charset.substr(0, charset.find(';'))));
}

class Injection final : public net::BodyFilter {
public:
  Injection(net::Headers& headers, std::string tag, const AppOrigins& origins)
      : m_headers(headers),
        m_injector(std::move(tag), charset_in(headers),
                   [origins](std::string_view name, const std::string& content) {
                     // The layer has run before a policy in the markup takes effect.
                     if (name == "content-security-policy") {
                       return policy_on_gateway(content, origins);
                     }
                     return name == "refresh" ? origins.refresh_inside(content) : content;
                   }) {}

  void add(std::string_view piece, const net::Sink& out) override {
    if (m_injector.is_done()) {
      out(piece);
    } else {
      pass(m_injector.add(piece), out);
    }
  }

  void finish(const net::Sink& out) override {
    pass(m_injector.finish(), out);
  }

private:
  void pass(const std::string& bytes, const net::Sink& out) {
    if (const auto& charset = m_injector.declared_charset(); !charset.empty()) {
      net::set_header(m_headers, "Content-Type",
                      net::media_type_in(m_headers) + "; charset=" + charset);
    }
    out(bytes);
  }

  net::Headers& m_headers;
  markup::LayerInjector m_injector;
};

/// Puts the start of a document before a body that is text.
class Prefixing final : public net::BodyFilter {
public:
  explicit Prefixing(std::string start) : m_start(std::move(start)) {}

  void add(std::string_view piece, const net::Sink& out) override {
    out(std::exchange(m_start, {}).append(piece));
  }

  void finish(const net::Sink& out) override {
    add({}, out);
  }

private:
  std::string m_start;
};

/// Edits the head for a document that has the layer, and gives the layer's tag.
std::string prepare_for_layer(net::Response& head, const AppLayer& layer, const std::string& more) {
  const auto nonce = util::random_secret();
  bool needs_nonce = false;
  for (auto& [name, value] : head.headers) {
    if (is_policy_header(name)) {
      value = policy_with_layer(value, layer.origins.gateway, nonce);
      needs_nonce = needs_nonce || value.find(nonce) != std::string::npos;
    }
  }
  // The tag holds the revision, so no copy may be used again. The headers removed here describe the
  // old bytes.
  net::set_header(head.headers, "Cache-Control", "no-store");
  for (const auto* name : {"ETag", "Last-Modified", "Expires", "Accept-Ranges", "Content-MD5",
                           "Content-Digest", "Repr-Digest"}) {
    net::remove_header(head.headers, name);
  }
  return tag_of(layer, needs_nonce ? fmt::format(R"({} nonce="{}")", more, nonce) : more);
}

net::Response own_page(const AppLayer& layer, unsigned status, std::string html) {
  net::Response page{
      .status = status,
      .headers = {{"Content-Type", "text/html; charset=utf-8"}, {"Cache-Control", "no-store"}},
      .body = std::move(html)};
  add_framing(page.headers, layer.shell);
  return page;
}

net::Response notice(const AppLayer& layer, unsigned status, std::string_view attribute,
                     std::string_view title, std::string_view text) {
  return own_page(layer, status,
                  fmt::format(k_notice, fmt::arg("tag", tag_of(layer, attribute)),
                              fmt::arg("title", title), fmt::arg("text", escape_attribute(text))));
}

} // namespace

std::unique_ptr<net::BodyFilter> inject_layer(net::Response& head, const AppLayer& layer) {
  auto tag = prepare_for_layer(head, layer, "");
  return net::decoding(head.headers,
                       std::make_unique<Injection>(head.headers, std::move(tag), layer.origins));
}

std::unique_ptr<net::BodyFilter> wrap_error_text(net::Response& head, const AppLayer& layer) {
  const auto charset = charset_in(head.headers);
  net::set_header(head.headers, "Content-Type",
                  "text/html; charset=" + (charset.empty() ? "utf-8" : charset));
  auto start = fmt::format(k_error_text_start, prepare_for_layer(head, layer, " data-error-text"));
  return net::decoding(head.headers, std::make_unique<Prefixing>(std::move(start)));
}

net::Response down_page(const AppLayer& layer, std::string_view problem) {
  return notice(layer, 502, " data-down", "The app is not answering",
                fmt::format("{} The review carries on once it does.", problem));
}

net::Response away_page(const AppLayer& layer, std::string_view url) {
  constexpr std::size_t max_shown_bytes = 200;
  const auto shown = util::shorten(url.substr(0, url.find_first_of("?#")), max_shown_bytes);
  return notice(layer, 403, fmt::format(R"( data-away="{}")", escape_attribute(url)),
                "The app redirected to another address",
                fmt::format("It leads to {}, and this review shows only {}. If that is a sign-in, "
                            "sign in to the app in a tab of its own, then come back.",
                            shown, layer.origins.app.text));
}

net::Response archive_page(const AppLayer& layer) {
  const auto nonce = util::random_secret();
  const auto tag = tag_of(layer, fmt::format(R"( data-archived nonce="{}")", nonce));
  auto page = own_page(
      layer, 200, fmt::format("<!doctype html><html><head>{}</head><body></body></html>", tag));
  page.headers.emplace_back(
      "Content-Security-Policy",
      fmt::format("script-src 'nonce-{}'; object-src 'none'; form-action 'none'", nonce));
  // Keeps the host name, which is a secret, out of referrers.
  page.headers.emplace_back("Referrer-Policy", "same-origin");
  return page;
}

} // namespace vi::artifact
