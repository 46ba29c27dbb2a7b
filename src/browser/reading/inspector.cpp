#include "browser/reading/inspector.hpp"

#include "browser/reading/app_visit.hpp"
#include "browser/reading/probe.hpp"
#include "browser/reading/screenshot.hpp"
#include "browser/reading/still_tab.hpp"
#include "browser/reading/style_sheets.hpp"
#include "markup/app_address.hpp"
#include "util/crypto.hpp"
#include "util/failure.hpp"
#include "util/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace vi::browser {
namespace {

/// A larger target is captured at a smaller scale.
constexpr double k_most_captured_pixels = 4e6;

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

/// web/probe/evidence/framing.ts mirrors this.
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

/// Adds the comment that docs/protocol.md describes, so that the picture says where its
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

std::string framed_picture(Tab& tab, const Framing& framing, double device_scale) {
  auto clip = framing.clip;
  clip.width = std::max(1.0, clip.width);
  clip.height = std::max(1.0, clip.height);
  auto jpeg = take_picture(tab, {.clip = clip,
                                 .max_scale = k_element_scale,
                                 .device_scale = device_scale,
                                 .beyond_viewport = framing.beyond_viewport});
  return with_framing(std::move(jpeg), framing);
}

struct Isolation {
  evidence::Capture capture;
  bool beyond_viewport = false;
};

void describe(json::Object& object, Isolation& isolation) {
  describe(object, isolation.capture);
  object.field("beyondViewport", isolation.beyond_viewport);
}

/// The nodes on which to force `:hover` and `:focus`, to read a target's styles in those states.
struct StateNodes {
  std::vector<std::int64_t> hovered;
  std::vector<std::int64_t> focused;

  StyleSheets::Forced in(resolution::State state) const {
    StyleSheets::Forced forced;
    for (const auto node : state == resolution::State::focus ? focused : hovered) {
      forced[node] = {std::string(json::name_of(state))};
      if (state != resolution::State::hover) {
        forced[node].emplace_back(state == resolution::State::focus ? "focus-visible" : "hover");
      }
    }
    if (state == resolution::State::focus && !focused.empty()) {
      for (const auto node : hovered) {
        forced[node].emplace_back("focus-within");
      }
    }
    return forced;
  }
};

class TabInspector : public Inspector {
public:
  TabInspector(Chromium& chromium, const TabSettings& settings)
      : m_settings(settings), m_tab(chromium.open(settings)) {}

  void load(const std::string& route, const Load& load) {
    prepare_each_document(*m_tab, Probe::inspector, json::encode(load));
    // Only an app's tab allows any origin.
    if (m_settings.allows_any_origin) {
      m_app.emplace(*m_tab, markup::parse_app_address(m_settings.own_origin).origin).load(route);
    } else {
      m_tab->load(m_settings.own_origin + route);
    }
    ask_probe(*m_tab, "settle", json::encode(load));
  }

  void draw(const std::string& route, std::string_view still) {
    draw_still(*m_tab, m_settings, route, still);
  }

  const std::string& outline() override {
    return m_outline ? *m_outline : m_outline.emplace(m_tab->evaluate(probe_call("outline")));
  }

  AppArrival arrival() override {
    return m_app ? AppArrival{m_app->path(), m_app->failures()} : AppArrival();
  }

  Settings change_settings(const Settings& to, const std::optional<Settings>& from) override {
    return ask_probe_for<Settings>(*m_tab, "changeSettings",
                                   json::encode(to) + (from ? "," + json::encode(*from) : ""));
  }

  std::string survey() override {
    return ask_probe(*m_tab, "survey");
  }

  std::string still() override {
    return m_tab->evaluate(probe_call("still"));
  }

  std::vector<std::string> resources() override {
    return ask_probe_for<std::vector<std::string>>(*m_tab, "resources");
  }

  std::vector<evidence::Breakage> breakages() override {
    return ask_probe_for<std::vector<evidence::Breakage>>(*m_tab, "breakages");
  }

  std::optional<resolution::Anchor> find(const annotation::PointedTarget& pointed) override {
    return ask_probe_for<Found>(*m_tab, "find", json::encode(pointed)).anchor;
  }

  resolution::Anchor find(const std::string& selector) override {
    const auto found = ask_probe_for<Selected>(*m_tab, "select", json::encode(selector));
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

  bool can_show(const resolution::Anchor& anchor) override {
    const bool shows = visit(anchor);
    leave();
    return shows;
  }

  annotation::PointedTarget describe(const resolution::Anchor& anchor) override {
    // Visit first: an element that shows only under the pointer has a box, name and words only
    // then.
    visit(anchor);
    auto pointed =
        ask_probe_for<annotation::PointedTarget>(*m_tab, "describe", json::encode(m_is_forced));
    leave();
    return pointed;
  }

  std::optional<std::string> picture(const resolution::Anchor& anchor, Marking marking,
                                     std::optional<resolution::State> state) override {
    auto& tab = *m_tab;
    std::optional<std::string> jpeg;
    if (visit(anchor)) {
      if (state) {
        style_sheets().force(begin_states(anchor).in(*state));
        ask_probe(tab, "look", json::encode(anchor));
      }
      const auto framing = ask_probe_for<Framing>(
          tab, "frame", json::encode(marking) + "," + json::encode(state.has_value()));
      jpeg = framed_picture(tab, framing, m_settings.device_scale);
    }
    leave();
    return jpeg;
  }

  std::optional<std::string>
  adjusted_picture(const resolution::Anchor& anchor,
                   const std::vector<annotation::Adjustment>& adjustments) override {
    const auto shown = ask_probe_for<resolution::Anchor>(
        *m_tab, "adjust", json::encode(anchor) + "," + json::encode(adjustments));
    return picture(shown, shown.node == anchor.node ? Marking::outlined : Marking::plain, {});
  }

  std::vector<evidence::Gap> gaps(const resolution::Anchor& anchor) override {
    return ask_probe_for<std::vector<evidence::Gap>>(*m_tab, "gaps", json::encode(anchor));
  }

  std::vector<evidence::StateStyle> state_styles(const resolution::Anchor& anchor) override {
    auto& tab = *m_tab;
    if (!ask_probe_for<bool>(tab, "mayHaveStates", json::encode(anchor))) {
      return {};
    }
    ask_probe(tab, "rest");
    const auto nodes = begin_states(anchor);
    std::vector<evidence::StateStyle> styles;
    // A pressed element is also hovered, so `active` is read as what it adds to `hover`.
    for (const auto& [state, base] : {std::pair{resolution::State::hover, R"("rest")"},
                                      {resolution::State::active, R"("hover")"},
                                      {resolution::State::focus, R"("rest")"}}) {
      style_sheets().force(nodes.in(state));
      std::ranges::move(ask_probe_for<std::vector<evidence::StateStyle>>(
                            tab, "stateStyles", json::encode(state) + "," + base),
                        std::back_inserter(styles));
    }
    leave();
    return styles;
  }

  std::optional<evidence::Capture> capture(const resolution::Anchor& anchor) override {
    auto& tab = *m_tab;
    std::optional<evidence::Capture> capture;
    ask_probe(tab, "rest");
    if (visit(anchor)) {
      auto isolation = ask_probe_for<Isolation>(tab, "isolate");
      const auto& [x, y, width, height] = isolation.capture.clip;
      const check::Rectangle clip{x, y, std::max(1.0, width), std::max(1.0, height)};
      const auto pixels = clip.width * clip.height * std::pow(m_settings.device_scale, 2);
      const auto call_id =
          begin_screenshot(tab, {.clip = clip,
                                 .scale = std::min(1.0, std::sqrt(k_most_captured_pixels / pixels)),
                                 .beyond_viewport = isolation.beyond_viewport});
      isolation.capture.png = util::from_base64(finish_screenshot(tab, call_id));
      capture = std::move(isolation.capture);
    }
    leave();
    return capture;
  }

  std::vector<annotation::StyleRule> styles(const resolution::Anchor& anchor,
                                            KnownStyles& known) override {
    visit(anchor);
    std::vector<annotation::StyleRule> rules;
    const auto inputs = ask_probe(*m_tab, "styleInputs");
    if (const auto sheets = inputs == "null" ? std::nullopt : style_sheets().digest()) {
      const auto key = util::sha256_hex(
          fmt::format("{} {} {} {}", *sheets, m_is_forced, json::encode(m_settings.media), inputs));
      if (!known.contains(key)) {
        known[key] = style_sheets().rules_of_visited();
      }
      rules = known[key];
    } else {
      rules = style_sheets().rules_of_visited();
    }
    leave();
    return rules;
  }

private:
  /// Starts watching the page's styles on first use, since watching costs time.
  StyleSheets& style_sheets() {
    return m_sheets ? *m_sheets : m_sheets.emplace(*m_tab, m_settings.own_origin);
  }

  /// Brings a target into view, with the pointer over it if it must be. Says whether it shows.
  bool visit(const resolution::Anchor& anchor) {
    const auto place = json::encode(anchor);
    if (ask_probe_for<bool>(*m_tab, "visit", place)) {
      return true;
    }
    auto& styles = style_sheets();
    styles.force_hover(nodes_from_probe(*m_tab, "hovered"));
    m_is_forced = true;
    return ask_probe_for<bool>(*m_tab, "look", place);
  }

  /// Has the probe read the target's styles with no state forced, and lists the nodes to force.
  StateNodes begin_states(const resolution::Anchor& anchor) {
    style_sheets();
    m_is_forced = true;
    return {nodes_from_probe(*m_tab, "beginStates", json::encode(anchor)),
            nodes_from_probe(*m_tab, "underFocus")};
  }

  void leave() {
    if (std::exchange(m_is_forced, false)) {
      style_sheets().force({});
    }
    ask_probe(*m_tab, "leave");
  }

  TabSettings m_settings;
  std::unique_ptr<Tab> m_tab;
  std::optional<std::string> m_outline;
  std::optional<StyleSheets> m_sheets;
  std::optional<AppVisit> m_app;
  bool m_is_forced = false;
};

class ChromiumInspectors : public Inspectors {
public:
  explicit ChromiumInspectors(Chromium& chromium) : m_chromium(chromium) {}

  std::unique_ptr<Inspector> load(const TabSettings& settings, const std::string& route,
                                  const Load& load) override {
    auto inspector = std::make_unique<TabInspector>(m_chromium, settings);
    inspector->load(route, load);
    return inspector;
  }

  std::unique_ptr<Inspector> draw(const TabSettings& settings, const std::string& route,
                                  std::string_view still) override {
    auto inspector = std::make_unique<TabInspector>(m_chromium, settings);
    inspector->draw(route, still);
    return inspector;
  }

private:
  Chromium& m_chromium;
};

} // namespace

TabSettings under(const evidence::Conditions& conditions, TabSettings settings) {
  settings.device_scale = conditions.pixel_ratio;
  settings.media = conditions.media;
  settings.locale = conditions.locale;
  settings.time_zone = conditions.time_zone;
  return settings;
}

std::unique_ptr<Inspectors> inspectors_in(Chromium& chromium) {
  return std::make_unique<ChromiumInspectors>(chromium);
}

} // namespace vi::browser
