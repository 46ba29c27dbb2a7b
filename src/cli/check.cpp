#include "cli/check.hpp"

#include "browser/process/standalone_browser.hpp"
#include "check/model/report_text.hpp"
#include "check/runner/checks.hpp"
#include "cli/commands.hpp"
#include "cli/interruption.hpp"
#include "cli/progress_line.hpp"
#include "control/connection.hpp"
#include "util/crypto.hpp"
#include "util/system/process.hpp"
#include "util/text.hpp"

#include <fmt/core.h>
#include <unistd.h>

namespace vi::cli {
namespace {

check::Request request_of(const CheckFlags& flags) {
  check::Request request{.sweep = flags.sweep || flags.no_sweep ? std::optional(flags.sweep)
                                                                : std::nullopt,
                         .color_scheme = json::enum_named<check::ColorScheme>(flags.color_scheme)
                                             .value_or(check::ColorScheme::light),
                         .mode = json::enum_named<check::Mode>(flags.mode.value_or("")),
                         .card_format = flags.card_format,
                         .max_images = flags.max_images,
                         .expect = flags.expect,
                         .judge = flags.judge};
  for (const auto& viewport : flags.viewports) {
    request.viewports.push_back(check::parse_viewport(viewport));
  }
  if (flags.slides) {
    request.slides = check::parse_slides(*flags.slides);
  }
  if (!util::trim(flags.brief.value_or("")).empty()) {
    request.brief = flags.brief;
  }
  validate(request, check::Spelling::flags);
  if (!flags.screenshots) {
    request.max_images = 0;
  }
  return request;
}

std::optional<std::string> absolute(const std::optional<std::string>& path) {
  return path ? std::optional<std::string>(control::absolute_path(*path)) : std::nullopt;
}

control::CheckRequest order_of(const CheckFlags& flags) {
  if (flags.file.has_value() == flags.app.has_value()) {
    throw util::invalid("Give either --file FILE, for a page, Markdown or an image, or --app URL, "
                        "for a running app.");
  }
  std::error_code missing;
  if (flags.app && (flags.app->starts_with("file:") || fs::is_regular_file(*flags.app, missing))) {
    throw util::invalid(util::quote(*flags.app) + " is a file. Check it with --file.");
  }
  const auto screenshots = absolute(flags.screenshots);
  if (screenshots && fs::exists(*screenshots, missing) &&
      !fs::is_directory(*screenshots, missing)) {
    throw util::invalid(
        fmt::format("--screenshots takes a folder, and {} is not one.", *screenshots));
  }
  return {{.arguments = {.path = absolute(flags.file),
                         .url = flags.app,
                         .source_root = absolute(flags.root),
                         .request = request_of(flags)},
           .working_directory = fs::current_path(),
           .allow_origins = flags.allow_origins,
           .screenshots = screenshots,
           .id = util::random_id("chk"),
           .variables = flags.judge ? std::optional(providers::own_variables()) : std::nullopt,
           .agreed_origins = flags.agreed_origins}};
}

/// Has the service run the check. Returns nothing if the service went away meanwhile.
std::optional<check::Report> ask_service(control::Connection& connection,
                                         const control::DataDirectory& data,
                                         const control::CheckRequest& order,
                                         const util::Wakeup& interruption) {
  std::optional<control::Connection> second;
  const ProgressLine progress([&] {
    if (!second) {
      second = control::Connection::to_running(data);
    }
    return second ? second->try_call(control::CheckProgressRequest{order.id}).value_or("") : "";
  });
  const auto judging = order.variables ? control::k_time_to_judge : std::chrono::minutes();
  return connection.try_call(order, control::k_check_extra_wait + judging, interruption.fd());
}

check::Report make_report(const control::CheckRequest& order) {
  const auto data = control::DataDirectory::from_environment();
  const Interruption interruption;
  auto connection = control::Connection::to_running(data);
  // Only a current service is used: an older one would check by older rules, and replacing it would
  // leave a service running.
  if (connection && !is_newer(control::own_build(), connection->record().build)) {
    if (auto report = ask_service(*connection, data, order, interruption.flag())) {
      return std::move(*report);
    }
  }
  browser::StandaloneBrowser browser(interruption.flag());
  check::Checker checker(browser.chromium());
  const ProgressLine progress([&] { return checker.progress_of(order.id).value_or(""); });
  const auto port = connection ? static_cast<int>(connection->record().port) : 0;
  return check::check_alone(checker, data, port, order,
                            [&] { return interruption.flag().wait({}); });
}

check::Reader reader_at_output() {
  const bool has_colour = is_terminal(STDOUT_FILENO) && !util::environment_variable("NO_COLOR");
  return has_colour ? check::Reader::person_at_colour_terminal : check::Reader::person;
}

} // namespace

bool check_artifact(const CheckFlags& flags) {
  const auto report = make_report(order_of(flags));
  if (flags.app && !flags.allow_origins.empty()) {
    remark("An app's own remote requests are never blocked, so --allow-origin did nothing.");
  }
  if (flags.handoff) {
    print_line(json::encode(report.handoff, json::Layout::indented));
  } else if (flags.json) {
    print_line(json::encode(report, json::Layout::indented));
  } else {
    print_line(text_of(report, reader_at_output()));
  }
  const auto limit = json::enum_named<check::Severity>(flags.fail_on.value_or(""));
  return limit && fails_gate(report, *limit);
}

} // namespace vi::cli
