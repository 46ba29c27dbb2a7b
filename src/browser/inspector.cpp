#include "browser/inspector.hpp"

#include "artifact/app_address.hpp"
#include "browser/app_visit.hpp"
#include "browser/breakages.hpp"
#include "browser/probe.hpp"
#include "browser/screenshot.hpp"
#include "browser/still_tab.hpp"
#include "browser/style_sheets.hpp"
#include "util/failure.hpp"
#include "util/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace vi::browser {
namespace {

struct Found {
  std::optional<resolution::Anchor> anchor;
};

void describe(json::Object& object, Found& found) {
  object.field("anchor", found.anchor);
}

struct Selected {
  std::optional<std::int64_t> count;
  std::optional<std::int64_t> node;
};

void describe(json::Object& object, Selected& selected) {
  object.field("count", selected.count);
  object.field("node", selected.node);
}

/// web/probe/framing.ts is its other side.
struct Framing {
  check::Rectangle clip;
  check::Rectangle subject;
  bool beyond_viewport = false;
};

void describe(json::Object& object, Framing& framing) {
  object.field("clip", framing.clip);
  object.field("subject", framing.subject);
  object.field("beyondViewport", framing.beyond_viewport);
}

/// Adds the comment that web/protocol/evidence.ts describes, so that the picture says where its
/// target is. It goes after the first segment, which readers expect to be the JFIF header.
std::string with_framing(std::string jpeg, const Framing& framing) {
  const auto bounded = [](double pixels) {
    return std::lround(std::clamp(pixels, -1e6, 1e6));
  };
  const auto& [x, y, width, height] = framing.subject;
  const auto comment = fmt::format("framing {} {} {} {} {} {};", bounded(framing.clip.width),
                                   bounded(framing.clip.height), bounded(x), bounded(y),
                                   bounded(width), bounded(height));
  const auto byte_at = [&](std::size_t at) -> std::size_t {
    return static_cast<unsigned char>(jpeg.at(at));
  };
  const auto first_segment_end = 4 + byte_at(4) * 256 + byte_at(5);
  const std::string heading{'\xff', '\xfe', '\0', static_cast<char>(comment.size() + 2)};
  jpeg.insert(first_segment_end, heading + comment);
  return jpeg;
}

std::string capture(Tab& tab, const Framing& framing, double device_scale) {
  auto clip = framing.clip;
  clip.width = std::max(1.0, clip.width);
  clip.height = std::max(1.0, clip.height);
  auto jpeg = take_picture(tab, {.clip = clip,
                                 .max_scale = k_element_scale,
                                 .device_scale = device_scale,
                                 .beyond_viewport = framing.beyond_viewport});
  return with_framing(std::move(jpeg), framing);
}

} // namespace

void describe(json::Object& object, Handling& handling) {
  object.field("isTouched", handling.is_touched);
  object.field("brought", handling.brought);
}

struct Inspector::State {
  TabSettings settings;
  std::unique_ptr<Tab> tab;
  std::optional<std::string> outline;
  std::optional<std::vector<std::string>> breakages;
  std::optional<StyleSheets> sheets;
  std::optional<AppVisit> app;
  bool is_hovering = false;

  State(Chromium& chromium, const TabSettings& given)
      : settings(given), tab(chromium.open(given)) {}

  /// Watching a page's styles costs time, so it starts when it is first needed.
  StyleSheets& style_sheets() {
    return sheets ? *sheets : sheets.emplace(*tab, settings.own_origin);
  }

  /// Brings a target into view, with the pointer over it if it must be. Says whether it shows.
  bool visit(const resolution::Anchor& anchor) {
    const auto place = json::encode(anchor);
    if (ask_probe_for<bool>(*tab, "visit", place)) {
      return true;
    }
    auto& styles = style_sheets();
    styles.force_hover(nodes_from_probe(*tab, "hovered"));
    is_hovering = true;
    return ask_probe_for<bool>(*tab, "look", place);
  }

  void leave() {
    if (std::exchange(is_hovering, false)) {
      style_sheets().force_hover({});
    }
    ask_probe(*tab, "leave");
  }
};

Inspector::Inspector(std::unique_ptr<State> state) : m_state(std::move(state)) {}
Inspector::Inspector(Inspector&& other) noexcept = default;
Inspector& Inspector::operator=(Inspector&& other) noexcept = default;
Inspector::~Inspector() = default;

Inspector Inspector::of_page(Chromium& chromium, const TabSettings& settings,
                             const std::string& url) {
  auto state = std::make_unique<State>(chromium, settings);
  auto& tab = *state->tab;
  prepare_each_document(tab, Probe::inspector);
  tab.load(url);
  ask_probe(tab, "settle");
  return Inspector(std::move(state));
}

Inspector Inspector::of_app(Chromium& chromium, const TabSettings& settings,
                            const std::string& route) {
  auto state = std::make_unique<State>(chromium, settings);
  auto& tab = *state->tab;
  prepare_each_document(tab, Probe::inspector);
  state->app.emplace(tab, artifact::parse_app_address(settings.own_origin).origin).load(route);
  ask_probe(tab, "settle");
  return Inspector(std::move(state));
}

Inspector Inspector::of_still(Chromium& chromium, const TabSettings& settings,
                              const std::string& url, std::string_view still) {
  auto state = std::make_unique<State>(chromium, settings);
  draw_still(*state->tab, url, still);
  return Inspector(std::move(state));
}

const std::string& Inspector::outline() {
  auto& outline = m_state->outline;
  return outline ? *outline : outline.emplace(m_state->tab->evaluate(probe_call("outline")));
}

AppArrival Inspector::arrival() {
  auto& app = m_state->app;
  return app ? AppArrival{app->path(), app->failures()} : AppArrival();
}

Handling Inspector::handling() {
  return ask_probe_for<Handling>(*m_state->tab, "handling");
}

std::string Inspector::still() {
  return m_state->tab->evaluate(probe_call("still"));
}

std::vector<std::string> Inspector::resources() {
  return ask_probe_for<std::vector<std::string>>(*m_state->tab, "resources");
}

const std::vector<std::string>& Inspector::breakages() {
  auto& breakages = m_state->breakages;
  return breakages ? *breakages : breakages.emplace(breakages_in(*m_state->tab));
}

std::optional<resolution::Anchor> Inspector::find(const annotation::PointedTarget& pointed) {
  return ask_probe_for<Found>(*m_state->tab, "find", json::encode(pointed)).anchor;
}

resolution::Anchor Inspector::find(const std::string& selector) {
  const auto found = ask_probe_for<Selected>(*m_state->tab, "select", json::encode(selector));
  const auto name = util::quote(selector);
  if (!found.count) {
    throw util::invalid(fmt::format("{} is not a valid CSS selector.", name));
  }
  if (*found.count == 0) {
    throw util::not_found(fmt::format("The selector {} matches no element.", name));
  }
  if (*found.count > 1) {
    throw util::invalid(fmt::format("The selector {} matches {} elements, and must match one.",
                                    name, *found.count));
  }
  if (!found.node) {
    throw util::invalid(
        fmt::format("The selector {} matches an element that is not drawn on the page.", name));
  }
  return {.node = *found.node};
}

bool Inspector::can_show(const resolution::Anchor& anchor) {
  const bool shows = m_state->visit(anchor);
  m_state->leave();
  return shows;
}

annotation::PointedTarget Inspector::describe(const resolution::Anchor& anchor) {
  // What shows only under the pointer has a box, a name and words only then.
  m_state->visit(anchor);
  auto pointed = ask_probe_for<annotation::PointedTarget>(*m_state->tab, "describe");
  m_state->leave();
  return pointed;
}

std::optional<std::string> Inspector::picture(const resolution::Anchor& anchor, Marking marking) {
  auto& tab = *m_state->tab;
  std::optional<std::string> jpeg;
  if (m_state->visit(anchor)) {
    const auto framing =
        ask_probe_for<Framing>(tab, "frame", json::encode(marking == Marking::outlined));
    jpeg = capture(tab, framing, m_state->settings.device_scale);
  }
  m_state->leave();
  return jpeg;
}

std::vector<annotation::StyleRule> Inspector::styles(const resolution::Anchor& anchor) {
  m_state->visit(anchor);
  auto rules = m_state->style_sheets().rules_of_visited();
  m_state->leave();
  return rules;
}

} // namespace vi::browser
