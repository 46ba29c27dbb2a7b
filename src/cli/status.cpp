#include "browser/process/locate.hpp"
#include "cli/commands.hpp"
#include "control/connection.hpp"
#include "control/provider_control.hpp"
#include "control/sandbox_notice.hpp"
#include "control/space.hpp"
#include "providers/summary.hpp"
#include "review/sessions.hpp"
#include "store/database/damage.hpp"
#include "store/database/migrations.hpp"
#include "util/system/temporary_folder.hpp"
#include "util/text.hpp"

#include "store/database/store.hpp"
#include <fmt/core.h>

namespace vi::cli {
namespace {

struct ServiceStatus {
  bool running = false;
  std::optional<std::int64_t> pid;
  std::optional<std::int64_t> port;
  std::optional<std::string> version;
  std::string token_file;
};

struct BrowserStatus {
  bool found = false;
  std::optional<std::string> path;
};

struct Status {
  ServiceStatus service;
  std::vector<control::SessionSummary> sessions;
  BrowserStatus browser;
  std::string data_directory;
  control::Space space;
  control::ProviderSummary providers;
};

void describe(json::Object& object, ServiceStatus& service) {
  object.field("running", service.running);
  object.nullable("pid", service.pid);
  object.nullable("port", service.port);
  object.nullable("version", service.version);
  object.field("tokenFile", service.token_file);
}

void describe(json::Object& object, BrowserStatus& browser) {
  object.field("found", browser.found);
  object.nullable("path", browser.path);
  bool is_sandboxed = !control::sandbox_notice();
  object.field("sandboxed", is_sandboxed);
}

void describe(json::Object& object, Status& status) {
  object.field("service", status.service);
  object.field("sessions", status.sessions);
  object.field("browser", status.browser);
  object.field("dataDirectory", status.data_directory);
  object.field("space", status.space);
  object.field("providers", status.providers);
}

/// Asks the running service, since its environment may differ from this one.
control::ProviderSummary providers_of(const control::DataDirectory& data) {
  auto connection = control::Connection::to_running(data);
  if (!connection) {
    return providers::summarize(data);
  }
  const std::string unknown = "unknown: the service did not say";
  try {
    return connection->try_call(control::ProvidersRequest()).value();
  } catch (const std::exception&) {
    return {unknown, unknown, unknown};
  }
}

/// Migrates a copy, since the release that wrote the store could no longer open a migrated one.
std::vector<control::SessionSummary> sessions_in_older_format(const fs::path& file) {
  const util::TemporaryFolder folder("a copy of the store");
  const auto copy = folder.path / file.filename();
  store::Connection(file, store::Connection::Mode::read_only).run("VACUUM INTO ?1", copy.string());
  store::Store store(copy, store::Connection::Mode::read_write);
  return review::summarize_sessions(store);
}

/// Reads the sessions with no service. Fails on any damage that a service would not start with.
std::vector<control::SessionSummary> sessions_at_rest(const fs::path& file) {
  store::check_log(file);
  store::Store store(file, store::Connection::Mode::read_only);
  auto reading = store.begin();
  const auto format = reading->number("PRAGMA user_version");
  // A service that is just starting has yet to make the tables.
  if (format == 0) {
    return {};
  }
  store::check_pages(reading, file);
  reading.commit();
  return format < std::ssize(store::migrations()) ? sessions_in_older_format(file)
                                                  : review::summarize_sessions(store);
}

/// Gathers the status without starting the service.
Status look(const control::DataDirectory& data) {
  Status status{.service = {.token_file = data.token()},
                .data_directory = data.path(),
                .space = control::space_used(data)};
  if (const auto chromium = browser::find_chromium()) {
    status.browser = {true, *chromium};
  }
  auto connection = control::Connection::to_running(data);
  auto sessions = connection ? connection->try_call(control::SessionsRequest()) : std::nullopt;
  if (sessions) {
    const auto& record = connection->record();
    status.service = {true, record.pid, record.port, record.build.version, data.token()};
    status.sessions = std::move(*sessions);
  } else if (fs::exists(data.store()) || fs::exists(store::log_of(data.store()))) {
    status.sessions = sessions_at_rest(data.store());
  }
  return status;
}

/// Formats a size such as "12.3 MB", in powers of 1,024.
std::string size_of(std::int64_t bytes) {
  constexpr std::array units{"KB", "MB", "GB"};
  auto size = static_cast<double>(bytes) / 1024;
  std::size_t unit = 0;
  for (; size >= 1000 && unit + 1 < units.size(); ++unit) {
    size /= 1024;
  }
  return fmt::format("{:.{}f} {}", size, unit == 0 ? 0 : 1, units.at(unit));
}

void print_text(const Status& status) {
  const auto& service = status.service;
  if (service.running) {
    fmt::print("Service   running: pid {}, port {}, version {}\n", service.pid.value_or(0),
               service.port.value_or(0), service.version.value_or(""));
  } else {
    fmt::print("Service   not running (it starts when needed)\n");
  }
  fmt::print("Data      {}\n", util::one_line(status.data_directory));
  const auto& space = status.space;
  fmt::print("Space     {}: store {}, copies of pages and images {}, pictures {}\n",
             size_of(space.total), size_of(space.store), size_of(space.copies),
             size_of(space.pictures));
  fmt::print("Browser   {}\n", util::one_line(status.browser.path.value_or("no Chromium found")));
  if (const auto notice = control::sandbox_notice()) {
    fmt::print("          {}\n", *notice);
  }
  fmt::print("Dictation {}\nModel     {}\nVoice     {}\n",
             util::one_line(status.providers.dictation), util::one_line(status.providers.model),
             util::one_line(status.providers.voice));
  fmt::print("Sessions  {}\n", status.sessions.size());
  for (const auto& session : status.sessions) {
    // Name an app's project, since apps of several projects may take turns at one address.
    const auto home = session.artifact.starts_with('/') ? "" : " of " + session.project;
    fmt::print("  {}  {}\n    {} unsent, {} open, {} closed; {} connected\n", session.session_id,
               util::one_line(session.artifact + home), session.unsent, session.open,
               session.closed, util::count_of(static_cast<std::size_t>(session.tabs), "tab"));
  }
}

} // namespace

void status(Output output) {
  const auto data = control::DataDirectory::from_environment();
  auto seen = look(data);
  seen.providers = providers_of(data);
  if (output == Output::json) {
    fmt::print("{}\n", json::encode(seen, json::Layout::indented));
  } else {
    print_text(seen);
  }
}

} // namespace vi::cli
