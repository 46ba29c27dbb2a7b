#include "service/compare.hpp"

#include "artifact/confinement.hpp"
#include "browser/inspector.hpp"
#include "gateway/file_cache.hpp"
#include "gateway/gateway.hpp"
#include "resolution/comparison.hpp"
#include "resolution/naming.hpp"
#include "resolution/presence.hpp"
#include "service/own_browser.hpp"
#include "util/crypto.hpp"
#include "util/text.hpp"

#include <fmt/core.h>

namespace vi::service {
namespace {

using resolution::Anchor;

constexpr std::int64_t k_max_viewport_pixels = 10'000;

struct Rendering {
  resolution::Outline outline;
  std::vector<Anchor> targets;
  std::vector<std::string> resources;
  gateway::PageState state;
};

browser::TabSettings settings_for(const std::string& viewport) {
  const auto lower = util::to_lower(viewport);
  const auto sides = util::split(lower, 'x');
  const auto side = [&](std::size_t at) {
    const auto pixels = sides.size() == 2 ? util::parse_integer(sides[at]).value_or(0) : 0;
    if (pixels < 1 || pixels > k_max_viewport_pixels) {
      throw util::invalid(fmt::format("The viewport {} must be a width and a height of 1 to {} "
                                      "pixels, such as 1280x800.",
                                      util::quote(viewport), k_max_viewport_pixels));
    }
    return pixels;
  };
  return {.width = side(0), .height = side(1)};
}

Rendering render(browser::Chromium& chromium, browser::TabSettings settings,
                 const artifact::SavedPage& page, const std::vector<std::string>& targets) {
  auto listener = net::listen_on_loopback(0);
  if (!listener) {
    throw util::unavailable("No port is free for the page.");
  }
  // There is no shell, so the page's own origin stands in for it, and the layer is empty.
  const int port = listener->port;
  gateway::PageWatcher watcher(page, [] {});
  const gateway::Gateway gateway(std::move(*listener), watcher,
                                 {.token = util::random_secret(),
                                  .shell_port = port,
                                  .register_document = [](const fs::path&, std::string_view) {
                                    return std::string();
                                  }});
  settings.own_origin = gateway.origin();
  try {
    auto inspector = browser::Inspector::of_page(chromium, settings, gateway.entry_url());
    Rendering rendering{.outline = resolution::read_outline(inspector.outline()),
                        .resources = inspector.resources(),
                        .state = watcher.state()};
    for (const auto& selector : targets) {
      rendering.targets.push_back(inspector.find(selector));
    }
    return rendering;
  } catch (const util::Failure& failure) {
    throw util::Failure(failure.kind(), fmt::format("{}: {}", page.file.string(), failure.what()));
  }
}

std::set<std::string> changed_files(const artifact::SavedPage& before,
                                    const artifact::SavedPage& after,
                                    const std::vector<std::string>& routes) {
  gateway::FileCache cache;
  std::set<std::string> changed;
  for (const auto& route : routes) {
    const auto address = artifact::address_of_route(route);
    const auto digest_in = [&](const artifact::SavedPage& page) {
      const auto found = artifact::look_up(page, address, route);
      return found.kind == artifact::Lookup::Kind::file
                 ? cache.read(found.file, gateway::Reading::opaque)->digest
                 : std::string();
    };
    if (address.kind == artifact::Address::Kind::local && digest_in(before) != digest_in(after)) {
      changed.insert(address.path);
    }
  }
  return changed;
}

std::vector<std::string> remarks_on(const Rendering& before, const Rendering& after) {
  std::set<std::string> origins;
  std::set<std::string> remarks;
  for (const auto* rendering : {&before, &after}) {
    for (const auto& [origin, uses] : rendering->state.remote_origins) {
      origins.insert(origin);
    }
    for (const auto& asset : rendering->state.refused_assets) {
      remarks.insert(
          fmt::format("Drawn without {}. {}", util::quote(asset.reference), asset.reason));
    }
  }
  if (!origins.empty()) {
    remarks.insert(fmt::format("Drawn without anything from {}: compare contacts no remote origin.",
                               util::join({origins.begin(), origins.end()}, ", ")));
  }
  return {remarks.begin(), remarks.end()};
}

Compared compare(const CompareRequest& request, const Rendering& before, const Rendering& after,
                 std::set<std::string> files) {
  const resolution::Comparison comparison(before.outline, after.outline, std::move(files));
  Compared compared{.remarks = remarks_on(before, after)};
  std::vector<Anchor> located;
  for (std::size_t at = 0; at < request.targets.size(); ++at) {
    const auto location = comparison.locate(before.targets[at]);
    ComparedTarget target{.target = request.targets[at], .resolution = location.outcome};
    if (location.anchor) {
      located.push_back(*location.anchor);
      target.selector = selector_of(after.outline, location.anchor->element());
      target.changes = comparison.changes(before.targets[at], *location.anchor);
    } else if (location.outcome == resolution::Outcome::deleted) {
      target.changes = {resolution::removal()};
    }
    if (location.outcome != resolution::Outcome::ambiguous) {
      target.changed = !target.changes.empty();
    }
    for (const auto& candidate : location.candidates) {
      target.candidates.push_back({selector_of(after.outline, candidate.element()),
                                   label_of(after.outline, candidate.element())});
    }
    compared.targets.push_back(std::move(target));
  }
  compared.changes = comparison.page_changes(before.targets, located);
  return compared;
}

} // namespace

Compared compare_pages(const CompareRequest& request, const util::Wakeup& interruption) {
  const auto settings = settings_for(request.viewport);
  const auto earlier = artifact::locate_saved_page(request.before, {});
  const auto later = artifact::locate_saved_page(request.after, {});

  OwnBrowser browser(interruption);
  const auto before = render(browser.chromium(), settings, earlier, request.targets);
  const auto after = render(browser.chromium(), settings, later, {});
  browser.dismiss();
  return compare(request, before, after, changed_files(earlier, later, after.resources));
}

} // namespace vi::service
