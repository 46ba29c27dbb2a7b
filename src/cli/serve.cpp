#include "cli/commands.hpp"
#include "http/assets.hpp"
#include "http/extension.hpp"
#include "http/routes.hpp"
#include "http/stand_in.hpp"
#include "store/database/damage.hpp"
#include "util/at_exit.hpp"
#include "util/system/process.hpp"

#include <fmt/core.h>
#include <sys/stat.h>

#include <csignal>

namespace vi::cli {
namespace {

std::atomic<const service::Service*> running_service = nullptr;

void stop_running_service(int /*signal*/) {
  if (const auto* service = running_service.load()) {
    service->stop();
  }
}

void run_service(const control::DataDirectory& data, const service::ServeOptions& options) {
  service::Service service(data, options, http::route);
  http::renew_extension(data, service.context().port);
  running_service = &service;
  const util::AtExit forget([] { running_service = nullptr; });
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    static_cast<void>(std::signal(signal, stop_running_service));
  }
  if (options.idle_exit) {
    // The client that started the service waits for standard error to close.
    util::close_standard_error();
  } else {
    remark(fmt::format("Serving on http://localhost:{} with the data in {}. Ctrl+C stops it.",
                       service.record().port, data.path().string()));
  }
  service.run();
}

} // namespace

void serve(const ServeFlags& flags) {
  const auto data = control::DataDirectory::from_environment();
  service::ServeOptions options{.port = flags.port, .layer_script = http::asset_named("layer.js")};
  if (flags.idle_exit_ms) {
    options.idle_exit = std::chrono::milliseconds(*flags.idle_exit_ms);
  }
  ::umask(S_IRWXG | S_IRWXO);
  util::raise_open_file_limit();
  // The service must not keep the folder that it was started from busy.
  fs::current_path("/");

  try {
    run_service(data, options);
  } catch (const store::Damage& damage) {
    if (!options.idle_exit) {
      throw;
    }
    http::stand_in(data, damage);
  }
}

} // namespace vi::cli
