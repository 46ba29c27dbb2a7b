#include "browser/process/launch_options.hpp"

#include "markup/origins.hpp"
#include "util/key_variables.hpp"
#include "util/system/environment_lock.hpp"
#include "util/system/platform.hpp"
#include "util/text.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <array>

namespace vi::browser {
namespace {

constexpr const char* k_dead_proxy = "http://nowhere.invalid:1";

constexpr const char* k_every_host = "*";

constexpr std::array k_flags{
    "--headless",
    "--remote-debugging-pipe",
    "--no-startup-window",
    "--no-first-run",
    "--no-default-browser-check",
    // The browser gets no traffic, extensions or keyring of its own.
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-component-extensions-with-background-pages",
    "--disable-default-apps",
    "--disable-extensions",
    "--disable-sync",
    "--disable-breakpad",
    "--disable-crash-reporter",
    "--disable-field-trial-config",
    "--password-store=basic",
    "--use-mock-keychain",
    // UDP would bypass the proxy. The headless shell and the full browser name this switch
    // differently.
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--disable-quic",
    "--block-new-web-contents",
    "--deny-permission-prompts",
    "--mute-audio",
    // Every tab draws alike, and as if it were in front.
    "--hide-scrollbars",
    "--force-color-profile=srgb",
    "--disable-gpu",
    "--disable-background-timer-throttling",
    "--disable-backgrounding-occluded-windows",
    "--disable-renderer-backgrounding",
    "--disable-hang-monitor",
    // With these features a capture waits for one frame rather than two or three, and a request
    // makes fewer hops.
    "--enable-features=CDPScreenshotNewSurface,NetworkServiceInProcess2",
    // Claim a mouse, or scripts take the browser for a phone and styles drop their hover rules.
    "--blink-settings=primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,"
    "availablePointerTypes=4",
};

/// The first four features use the local network without asking the proxy. A spare renderer is of
/// no use to the next tab, which has a context of its own. RenderDocument costs each load a new
/// compositor.
constexpr const char* k_disabled_features =
    "MediaRouter,DialMediaRouteProvider,WebRtcHideLocalIpsWithMdns,DnsOverHttps,"
    "SpareRendererForSitePerProcess,BackForwardCache,HttpsUpgrades,OptimizationHints,Translate,"
    "RenderDocument";

/// The variables that the browser does not inherit, as prefixes of `NAME=value`.
constexpr std::array k_withheld_variables{
    "HOME=", "TMPDIR=", "XDG_", "DBUS_", "DISPLAY=", "WAYLAND_DISPLAY=", "CHROME_CONFIG_HOME=",
};

std::vector<markup::Origin> origins_of(const TabSettings& settings) {
  std::vector<markup::Origin> origins;
  if (!settings.own_origin.empty()) {
    origins.push_back(markup::parse_origin(settings.own_origin));
  }
  for (const auto& origin : settings.allowed_origins) {
    origins.push_back(markup::parse_origin(origin));
  }
  return origins;
}

std::string resolver_rules(const Hosts& hosts) {
  std::string rules = "MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE *.localhost";
  for (const auto& host : hosts) {
    rules += ", EXCLUDE " + host;
  }
  return rules;
}

} // namespace

bool allows_any_origin(const Hosts& hosts) {
  return hosts.contains(k_every_host);
}

Hosts hosts_needed_by(const TabSettings& settings) {
  if (settings.allows_any_origin) {
    return {k_every_host};
  }
  Hosts hosts;
  for (const auto& origin : origins_of(settings)) {
    if (origin.host != "localhost" && !origin.host.ends_with(".localhost")) {
      hosts.insert(origin.host);
    }
  }
  return hosts;
}

json::Raw context_for(const TabSettings& settings) {
  if (settings.allows_any_origin) {
    return {R"({"proxyServer":"direct://"})"};
  }
  // Loopback bypasses a proxy unless this rule says otherwise. Later rules override it.
  std::string direct = "<-loopback>";
  for (const auto& origin : origins_of(settings)) {
    direct += fmt::format(";{}:{}", origin.host, origin.port);
  }
  return {fmt::format(R"({{"proxyServer":"{}","proxyBypassList":{}}})", k_dead_proxy,
                      json::encode(direct))};
}

std::vector<std::string> arguments_for(const fs::path& profile, const Hosts& hosts) {
  std::vector<std::string> arguments(k_flags.begin(), k_flags.end());
  arguments.push_back("--user-data-dir=" + (profile / "data").string());
  arguments.push_back(fmt::format("--disable-features={}", k_disabled_features));
  if (!allows_any_origin(hosts)) {
    arguments.push_back("--host-resolver-rules=" + resolver_rules(hosts));
  }
  arguments.push_back(fmt::format("--proxy-server={}", k_dead_proxy));
  arguments.emplace_back("--proxy-bypass-list=<-loopback>");
  if (::geteuid() == 0) {
    // Chromium refuses to start as root with its sandbox.
    arguments.emplace_back("--no-sandbox");
  }
  return arguments;
}

std::vector<std::string> environment_for(const fs::path& profile) {
  // TMPDIR is relative because the browser makes a socket there, whose path may have 107 bytes.
  std::vector<std::string> variables{"HOME=" + profile.string(), "TMPDIR=.",
                                     "DBUS_SESSION_BUS_ADDRESS=disabled:"};
  const auto lock = util::lock_environment();
  for (char* const* entry = util::platform::variables(); *entry != nullptr; ++entry) {
    const std::string_view variable(*entry);
    const auto withholds = [variable](const char* start) {
      return variable.starts_with(start);
    };
    if (std::ranges::none_of(k_withheld_variables, withholds) &&
        std::ranges::none_of(util::k_key_variables, withholds)) {
      variables.emplace_back(variable);
    }
  }
  return variables;
}

} // namespace vi::browser
