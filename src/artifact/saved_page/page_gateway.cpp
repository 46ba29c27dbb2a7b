#include "artifact/saved_page/page_gateway.hpp"

#include "artifact/files/confinement.hpp"
#include "artifact/saved_page/content_policy.hpp"
#include "artifact/serving/access.hpp"
#include "artifact/serving/entry.hpp"
#include "artifact/serving/file_response.hpp"
#include "artifact/serving/media_type.hpp"
#include "markup/characters.hpp"
#include "markup/served_html.hpp"
#include "util/text.hpp"

#include "artifact/saved_page/document_files.hpp"
#include <fmt/core.h>

namespace vi::artifact {
namespace {

std::string origin_at(int port) {
  return fmt::format("http://localhost:{}", port);
}

/// Whether a browser asks for this path of its own accord, so that it says nothing about the page.
bool is_browsers_own(std::string_view path) {
  return path == "/favicon.ico" || path.starts_with("/.well-known/");
}

markup::Address address_in(const net::Request& request) {
  const auto route = request.path();
  auto address = markup::address_of_route(route);
  if (!route.starts_with('/') || address.kind != markup::Address::Kind::local) {
    throw util::invalid(fmt::format("{} is not the path of a file.", util::quote(route)));
  }
  return address;
}

std::string_view document_file_at(std::string_view path) {
  for (const auto files : {embedded_document_files(), embedded_mermaid()}) {
    const auto found = std::ranges::find(files, path.substr(document::k_own_files_path.size()),
                                         &util::EmbeddedFile::name);
    if (found != files.end()) {
      return found->bytes;
    }
  }
  throw util::not_found(fmt::format("There is no file at {}.", util::quote(path)));
}

PageState state_at(const std::string& revision) {
  return {.revision = revision, .content = revision};
}

} // namespace

Gateway::Gateway(net::Listener listener, PageWatcher& watcher, Options options)
    : m_watcher(watcher), m_options(std::move(options)), m_port(listener.port),
      m_archive_secret(make_archive_secret()),
      m_server(std::move(listener), [this](net::Exchange& exchange) {
        try {
          handle(exchange);
        } catch (const util::Failure& failure) {
          refuse(exchange, response(net::status_for(failure.kind()), k_plain_text), failure.what());
        }
      }) {}

std::string Gateway::origin() const {
  return origin_at(m_port);
}

std::string Gateway::entry_url() const {
  return entry_url_at(origin(), m_options.token);
}

void Gateway::handle(net::Exchange& exchange) const {
  const auto& request = exchange.request();
  const auto archive = admitted_archive(request, m_port, m_archive_secret);
  if (!archive) {
    require_own_address(request, m_port);
  }
  if (request.method != "GET" && request.method != "HEAD") {
    auto refusal = response(405, k_plain_text);
    refusal.headers.emplace_back("Allow", "GET, HEAD");
    refusal.body = "A saved page can only be read, with GET or HEAD.\n";
    exchange.respond(refusal);
    return;
  }
  if (!archive) {
    if (request.path() == k_entry_path) {
      enter(exchange, response(303, k_plain_text),
            {m_port, m_options.token, route_of(m_watcher.page()), m_options.take_storage_reset});
      return;
    }
    if (request.path() == k_blank_path) {
      exchange.respond(response(200, "text/html"));
      return;
    }
    require_admission(request, m_port, m_options.token);
  }
  if (!request.header("Service-Worker").empty()) {
    throw util::forbidden("A saved page may not install a service worker, which would answer in "
                          "place of its files.");
  }
  if (request.path() == k_layer_path) {
    auto script = response(200, k_javascript);
    script.body = m_options.layer_script;
    exchange.respond(script);
  } else if (request.path().starts_with(document::k_own_files_path)) {
    auto file = response(200, media_type_of(request.path()));
    file.body = document_file_at(request.path());
    exchange.respond(file);
  } else if (archive && request.path() == k_blank_path) {
    exchange.respond(response(200, "text/html"));
  } else if (archive) {
    serve_archived(exchange, *archive);
  } else {
    serve_current(exchange);
  }
}

/// Serves the page as it is now. A link to a file that cannot be served leads to a document with
/// the layer, so that the review goes on there.
void Gateway::serve_current(net::Exchange& exchange) const {
  try {
    serve_path(exchange, std::nullopt);
  } catch (const util::Failure& failure) {
    const auto status = net::status_for(failure.kind());
    if (!is_navigation(exchange.request()) || (status != 403 && status != 404)) {
      throw;
    }
    const auto allowed = allowed_origins();
    auto document = response(status, "text/html; charset=utf-8", allowed);
    const auto tag = layer_tag(m_watcher.state(), allowed, " data-error-text");
    document.body = fmt::format(k_error_text_start, tag) + failure.what();
    exchange.respond(document);
  }
}

void Gateway::serve_archived(net::Exchange& exchange, const std::string& archive) const {
  auto path = address_in(exchange.request()).path;
  path += path.ends_with('/') ? "index.html" : "";
  const auto found = m_options.find_archived(archive, path);
  if (found.source == ArchivedPath::Source::disk) {
    serve_path(exchange, found.revision);
  } else if (found.source == ArchivedPath::Source::none) {
    throw util::not_found(
        fmt::format("There was no file to serve at {} in this revision.", util::quote(path)));
  } else if (found.document.empty()) {
    respond_with_asset(exchange, response(200, media_type_of(path), allowed_origins()), found.copy);
  } else {
    respond_with_document(exchange, found.document, util::read_file(found.copy, k_max_page_bytes),
                          state_at(found.revision), true);
  }
}

void Gateway::serve_path(net::Exchange& exchange, const Archived& archived) const {
  using Kind = Lookup::Kind;
  const auto& request = exchange.request();
  const std::string route(request.path());
  const auto address = address_in(request);
  if (!is_browsers_own(route)) {
    m_watcher.note_request(route);
  }

  // Answers name no path outside the root, and do not tell a refused file's reason: the page may
  // read them.
  const auto& page = m_watcher.page();
  const auto found = look_up(page, address, route,
                             [this](const fs::path& asked) { return m_watcher.names(asked); });
  const auto name = util::quote(address.path);
  if (found.asked == page.file || found.file == page.file) {
    serve_page(exchange, page.file, archived);
  } else if (found.kind == Kind::folder) {
    auto redirect = response(302, k_plain_text);
    redirect.headers.emplace_back("Location", util::percent_encode_path(address.path) + "/" +
                                                  request.target.substr(route.size()));
    exchange.respond(redirect);
  } else if (found.kind == Kind::missing) {
    throw util::not_found(fmt::format("There is no file at {} in the artifact's root.", name));
  } else if (found.kind == Kind::refused) {
    throw util::forbidden(fmt::format(
        "{} is not served: it is a dotfile, lies outside what the page may load, or is larger "
        "than {}. The review says which, and what to do.",
        name, util::megabytes(k_max_asset_bytes)));
  } else if (is_page_file(found.asked)) {
    serve_page(exchange, found.file, archived);
  } else {
    respond_with_asset(exchange, response(200, media_type_of(found.asked), allowed_origins()),
                       found.file);
  }
}

void Gateway::serve_page(net::Exchange& exchange, const fs::path& file,
                         const Archived& archived) const {
  auto [state, html] = m_watcher.snapshot();
  if (file != m_watcher.page().file) {
    html = std::make_shared<std::string>(read_page(file));
  } else if (state.problem) {
    throw util::unavailable(*state.problem);
  }
  respond_with_document(exchange, file, *html, archived ? state_at(*archived) : state,
                        archived.has_value());
}

void Gateway::respond_with_document(net::Exchange& exchange, const fs::path& file,
                                    std::string_view bytes, const PageState& state,
                                    bool is_archived) const {
  const auto allowed = allowed_origins();
  const auto format = format_for(file);
  std::optional<std::string> tag;
  if (is_navigation(exchange.request())) {
    const auto name = markup::escape_attribute(m_options.register_document(file, bytes));
    tag = layer_tag(
        state, allowed,
        fmt::format(R"( data-document="{}"{})", name, is_archived ? " data-archived" : ""));
  } else if (format != document::Format::html) {
    auto as_it_is = response(200, media_type_of(file), allowed);
    as_it_is.body = bytes;
    exchange.respond(as_it_is);
    return;
  }
  auto served =
      format == document::Format::html
          ? markup::prepare_html(bytes, tag)
          : markup::prepare_html(document::page_for(format, bytes), tag, markup::Stamps::kept);
  auto page = response(
      200, served.charset.empty() ? "text/html" : "text/html; charset=" + served.charset, allowed);
  page.body = std::move(served.bytes);
  exchange.respond(page);
}

/// `more` is further attributes, each after a space.
std::string Gateway::layer_tag(const PageState& state, const markup::OriginUses& allowed,
                               std::string_view more) const {
  return fmt::format(
      R"(<script src="{}" data-shell="{}" data-revision="{}" data-content="{}"{}></script>)",
      k_layer_path, origin_at(m_options.shell_port), state.revision,
      content_under(state.content, allowed), more);
}

markup::OriginUses Gateway::allowed_origins() const {
  return m_options.allowed_origins ? m_options.allowed_origins() : markup::OriginUses();
}

net::Response Gateway::response(unsigned status, std::string_view media_type,
                                const markup::OriginUses& allowed) const {
  return {.status = status,
          .headers = {
              {"Content-Type", std::string(media_type)},
              {"Content-Security-Policy", content_policy(origin_at(m_options.shell_port), allowed)},
              {"Connection-Allowlist", connection_allowlist(allowed)},
              {"Cache-Control", "no-store"},
              {"Referrer-Policy", "same-origin"},
              // Asks for a separate process, so that a busy page cannot freeze the shell.
              {"Origin-Agent-Cluster", "?1"},
              {"X-DNS-Prefetch-Control", "off"},
          }};
}

} // namespace vi::artifact
