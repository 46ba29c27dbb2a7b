#include "cli/commands.hpp"

#include "annotation/import/import.hpp"
#include "browser/process/default_browser.hpp"
#include "control/connection.hpp"
#include "control/forwarding.hpp"
#include "control/sandbox_notice.hpp"
#include "util/text.hpp"

#include <fmt/core.h>
#include <unistd.h>

namespace vi::cli {
namespace {

constexpr std::uint64_t k_max_envelope_file_bytes = std::uint64_t{100} << 20U;

} // namespace

void print_line(const std::string& line) {
  if (!util::write_all(STDOUT_FILENO, line + "\n") && errno != EPIPE) {
    throw util::system_failure("Cannot write the result");
  }
}

void remark(const std::string& text) {
  util::write_all(STDERR_FILENO, util::one_line(text) + "\n");
}

void remark_if(const std::optional<std::string>& text) {
  if (text) {
    remark(*text);
  }
}

void open(const OpenFlags& flags) {
  if (flags.file.has_value() == flags.app.has_value()) {
    throw util::invalid("Give either --file FILE, for a page, Markdown or an image, or --app URL, "
                        "for a running app.");
  }
  if (std::error_code missing; flags.app && fs::is_regular_file(*flags.app, missing)) {
    throw util::invalid(util::quote(*flags.app) + " is a file. Open it with --file.");
  }
  const control::OpenRequest request{.path = flags.file ? control::absolute_path(*flags.file) : "",
                                     .url = flags.app,
                                     .root = flags.root ? control::absolute_path(*flags.root) : "",
                                     .working_directory = fs::current_path(),
                                     .allow_origins = flags.allow_origins};
  const int wanted_port = control::port_setting();
  const auto data = control::DataDirectory::from_environment();
  const auto opened = control::call(data, request);
  print_line(opened.review_url);

  if (wanted_port != 0 && wanted_port != opened.ports.front() && !opened.reused) {
    remark(fmt::format("The service is on port {}, not {}.", opened.ports.front(), wanted_port));
  }
  for (const auto& text : opened.remarks) {
    remark(text);
  }
  remark_if(control::first_sandbox_notice(data));
  if (opened.tab_connected) {
    remark("A tab already shows this review.");
  } else if (!flags.no_open && control::may_open_browser() &&
             !browser::open_in_default_browser(opened.launch_url)) {
    remark("No browser could be opened, so open the URL yourself." +
           control::forwarding_hint(opened.ports));
  } else if (browser::is_remote_login()) {
    remark("This is an SSH login." + control::forwarding_hint(opened.ports));
  }
}

void write_extension() {
  print_line(util::one_line(control::call(control::DataDirectory::from_environment(),
                                          control::ExtensionRequest{fs::current_path()})));
  remark("To load it, open chrome://extensions, switch on Developer mode, press Load unpacked, and "
         "choose that folder.");
  remark("Loading it pairs the browser, since the folder holds the credential. `visual-intent "
         "extension --unpair` revokes that.");
  remark("Then press visual-intent's button in the toolbar, on the tab that you want to review.");
}

void unpair_extension() {
  remark(control::call(control::DataDirectory::from_environment(), control::UnpairRequest())
             ? "Revoked the extension's credential. Every Annotation is kept."
             : "The extension was not paired.");
}

void stop() {
  const auto data = control::DataDirectory::from_environment();
  auto connection = control::Connection::to_running(data);
  if (!connection) {
    remark("No service is running.");
    return;
  }
  connection->stop_service(data);
  remark(fmt::format("Stopped the service (pid {}). Stopping deletes nothing.",
                     connection->record().pid));
}

void export_envelope(const std::string& envelope_id) {
  print_line(control::call(control::DataDirectory::from_environment(),
                           control::ExportRequest{envelope_id}));
}

void import_envelope(const std::string& file) {
  const auto bytes = util::read_file(control::absolute_path(file), k_max_envelope_file_bytes);
  const control::ImportRequest request{json::encode(annotation::read_envelope_file(bytes, file))};
  print_line(util::one_line(control::call(control::DataDirectory::from_environment(), request)));
}

} // namespace vi::cli
