#include "http/answers.hpp"
#include "http/assets.hpp"
#include "http/routes.hpp"

#include "artifact/factory/kinds.hpp"
#include "util/text.hpp"
#include <fmt/core.h>

namespace vi::http {
namespace {

std::string_view media_type_of(std::string_view name) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 4> types{{
      {".js", "text/javascript; charset=utf-8"},
      {".css", "text/css; charset=utf-8"},
      {".svg", "image/svg+xml"},
      {".woff2", "font/woff2"},
  }};
  for (const auto& [ending, type] : types) {
    if (name.ends_with(ending)) {
      return type;
    }
  }
  return "text/plain; charset=utf-8";
}

/// The shell's content policy. Its `frame-src` also stops the artifact from navigating itself to a
/// remote origin.
std::string content_policy(std::string_view host, std::string_view frame_source) {
  return fmt::format("default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; "
                     "img-src 'self' data: blob:; connect-src 'self' ws://{}; "
                     "frame-src {}; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
                     host, frame_source);
}

void respond_with_page(net::Exchange& exchange, std::string html, std::string policy) {
  auto response = answer_of("text/html; charset=utf-8", std::move(html));
  response.headers.emplace_back("Content-Security-Policy", std::move(policy));
  exchange.respond(response);
}

/// The shell's HTML, with an empty frame that starts the artifact's process while the shell loads,
/// since that takes longer. The shell removes the frame when it makes the real one.
std::string shell_for(const artifact::Served& page) {
  std::string html(asset_named("shell.html"));
  if (page.blank_url) {
    html.insert(
        html.find("</body>"),
        fmt::format(
            R"(<iframe id="preload-frame" src="{}" sandbox="allow-same-origin" hidden></iframe>)",
            *page.blank_url));
  }
  return html;
}

} // namespace

void serve_shell(service::Context& context, net::Exchange& exchange, std::string_view session_id) {
  require_method(exchange.request(), "GET");
  // Redirect to the shell's one host name: the gateway's cookie only reaches a same-site frame.
  const auto artifact = context.artifacts.of(std::string(session_id));
  const auto& page = artifact->served();
  const auto names = artifact::names_of(artifact->session());
  if (names.is_in_extension) {
    throw util::conflict(fmt::format("This review is in the extension. Open {} in a tab, and press "
                                     "visual-intent's button in the toolbar.",
                                     names.source_uri));
  }
  const auto host = fmt::format("{}:{}", names.host, net::local_port(exchange.socket()));
  if (exchange.request().header("Host") != host) {
    const auto location = fmt::format("http://{}{}", host, exchange.request().path());
    exchange.respond({.status = 307, .headers = {{"Location", location}}});
    return;
  }
  const auto live_and_archived = fmt::format("{} http://*.localhost:{}", page.origin, page.port);
  respond_with_page(exchange, shell_for(page), content_policy(host, live_and_archived));
}

void serve_gallery(const service::Context& context, net::Exchange& exchange) {
  require_method(exchange.request(), "GET");
  const auto host = fmt::format("localhost:{}", context.port);
  respond_with_page(exchange, std::string(asset_named("gallery.html")),
                    content_policy(host, "'none'"));
}

void serve_device_page(net::Exchange& exchange) {
  require_method(exchange.request(), "GET");
  respond_with_page(exchange, std::string(asset_named("device.html")),
                    content_policy(exchange.request().header("Host"), "'none'"));
}

void serve_asset(net::Exchange& exchange, std::string_view name) {
  require_method(exchange.request(), "GET");
  exchange.respond(answer_of(media_type_of(name), std::string(asset_named(name))));
}

void serve_speech_socket(service::Context& context, net::Exchange& exchange) {
  require_method(exchange.request(), "GET");
  const auto origins = socket_origins(context.providers);
  const auto sources = origins.empty() ? "'none'" : util::join(origins, " ");
  auto response =
      answer_of("text/javascript; charset=utf-8", std::string(asset_named("speech-socket.js")));
  response.headers.emplace_back("Content-Security-Policy",
                                "default-src 'none'; connect-src " + sources);
  exchange.respond(response);
}

} // namespace vi::http
