#pragma once

#include "check/runner/checks.hpp"
#include "delivery/parts.hpp"
#include "device/devices.hpp"
#include "providers/dictation.hpp"
#include "providers/summary.hpp"
#include "review/commands.hpp"
#include "review/opening.hpp"
#include "review/view.hpp"

namespace vi::service {

/// All the parts of the service, each made with the ones that it needs. The routes call the
/// operations with these, on many threads at once.
struct Context {
  Context(control::DataDirectory directory, std::string_view layer_script, int shell_port);
  Context(const Context&) = delete;
  Context& operator=(const Context&) = delete;
  ~Context();

  /// Ends the passes and the browser, so that every call that waits for either returns.
  void stop_work();

  const control::DataDirectory data;
  const int port;
  store::Storage storage;
  util::ChangeSignal changes;
  review::Connections connections;
  review::Access access{storage.store, data, port};
  review::Tabs tabs{storage.store, changes, connections};
  browser::Chromium chromium{data.profiles()};
  const std::unique_ptr<browser::Inspectors> inspectors = inspectors_in(chromium);
  check::Checker checker{chromium};
  evidence::EvidenceScheduler scheduler;
  /// Declared after the parts that the gateways use, so that the gateways stop first.
  artifact::ServedArtifacts artifacts;
  device::Devices devices{changes, port};

  const review::OpeningParts opening{storage.store, data, artifacts, changes,
                                     connections,   tabs, access,    port};
  const review::CommandParts commands{storage, artifacts, scheduler, changes, port};
  const review::ViewParts views{storage.store, data, artifacts, scheduler, connections, port};
  const delivery::Parts deliveries{storage, data, scheduler, changes, connections, port};
  const providers::Parts providers{storage.store, providers::settings_file_in(data)};
  const check::CheckParts checks{storage,
                                 checker,
                                 scheduler,
                                 {&storage.store, port,
                                  [this](int other) {
                                    return artifacts.is_own_port(other);
                                  }},
                                 providers};
};

} // namespace vi::service
