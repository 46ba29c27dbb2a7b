#include "evidence/engine/renderer.hpp"

#include "image/bitmap.hpp"
#include "util/hidden_origin.hpp"

#include <fmt/core.h>

#include "annotation/utility_rules.hpp"
#include <algorithm>

namespace vi::evidence {
namespace {

using namespace std::chrono_literals;
using browser::Inspector;
using std::chrono::steady_clock;

/// A rendering that took longer than this to fail is not tried again for every call that asks.
constexpr auto k_slow_failure = 5s;
constexpr auto k_rest_after_slow_failure = 3min;
constexpr std::size_t k_most_open = 4;

/// The element whose styles are read. A note on an Area is about the one card in it, or about the
/// row that holds its several.
Anchor styled_part_of(const resolution::Outline& outline, const Anchor& anchor) {
  if (anchor.enclosed.empty()) {
    return anchor;
  }
  auto holder = static_cast<resolution::NodeIndex>(anchor.enclosed.front());
  for (const auto enclosed : anchor.enclosed) {
    while (holder > 0 && !holds(outline, holder, static_cast<resolution::NodeIndex>(enclosed))) {
      holder = outline[holder].parent;
    }
  }
  return {.node = holder};
}

} // namespace

Renderer::Shared Renderer::draw(const std::string& archive, const RenderSettings& settings,
                                const std::string& still) {
  const auto open = [&](const browser::TabSettings& tab) {
    return m_inspectors.draw(tab, settings.route, m_storage.blobs.get(still));
  };
  auto drawn = render(settings, {archive + still, m_artifact.tab_for_still(archive), {}, open});
  drawn->page.still = still;
  return drawn;
}

Renderer::Shared Renderer::load(const std::string& archive, const RenderSettings& settings,
                                const std::optional<std::vector<PageSetting>>& own_settings,
                                const browser::Load& load) {
  const auto open = [&](const browser::TabSettings& tab) {
    return m_inspectors.load(tab, settings.route, load);
  };
  const auto key = fmt::format("{} {} {}", archive, json::encode(load),
                               own_settings ? json::encode(*own_settings) : "");
  return render(settings, {key, m_artifact.tab_for_load(archive), own_settings, open});
}

Renderer::Shared Renderer::render(const RenderSettings& settings, Order order) {
  const auto key =
      fmt::format("{} {} {} {} {} {}", order.key, m_artifact.origins_mark(), settings.route,
                  settings.width, settings.height, json::encode(settings.conditions));
  if (const auto open = std::ranges::find(m_open, key, [](const auto& one) { return one.first; });
      open != m_open.end()) {
    return open->second;
  }
  if (const auto failure = m_failures.find(key); failure != m_failures.end()) {
    throw util::Failure(failure->second);
  }
  const auto started = steady_clock::now();
  auto& slow = m_slow_failures;
  std::erase_if(slow, [&](const auto& entry) { return entry.second.second < started; });
  if (const auto failure = slow.find(key); failure != slow.end()) {
    throw util::unavailable(failure->second.first);
  }

  order.tab.width = settings.width;
  order.tab.height = settings.height;
  try {
    auto rendering = std::make_shared<Rendering>(
        Rendering{order.open(browser::under(settings.conditions, order.tab))});
    auto& inspector = *rendering->inspector;
    if (settings.conditions.page) {
      rendering->own_settings =
          inspector.change_settings(*settings.conditions.page, order.own_settings);
    }
    rendering->page.outline = m_records.keep_outline(inspector.outline());
    rendering->page.survey = m_records.keep_survey(inspector.survey(), rendering->page.outline);
    m_open.emplace_front(key, rendering);
    m_open.resize(std::min(m_open.size(), k_most_open));
    return rendering;
  } catch (const util::Failure& error) {
    const auto failure = util::without_origin(error, order.tab.own_origin);
    if (steady_clock::now() - started > k_slow_failure) {
      slow[key] = {failure.what(), steady_clock::now() + k_rest_after_slow_failure};
    }
    m_failures.emplace(key, failure);
    throw util::Failure(failure);
  }
}

PageRecord Renderer::record_with_still(Rendering& rendering) const {
  if (!rendering.page.still) {
    rendering.page.still = m_storage.blobs.put(rendering.inspector->still());
  }
  return rendering.page;
}

std::optional<std::string> Renderer::picture(Rendering& rendering, const Anchor& anchor,
                                             std::optional<resolution::State> state,
                                             Inspector::Marking marking) const {
  const auto key =
      json::encode(anchor) + json::encode(marking) + (state ? json::encode(*state) : "");
  if (!rendering.pictures.contains(key)) {
    const auto jpeg = rendering.inspector->picture(anchor, marking, state);
    rendering.pictures[key] = jpeg ? std::optional(m_storage.pictures.put(*jpeg)) : std::nullopt;
  }
  return rendering.pictures[key];
}

std::optional<std::string>
Renderer::adjusted_picture(Rendering& rendering, const Anchor& anchor,
                           const std::vector<annotation::Adjustment>& adjustments) const {
  const auto jpeg = rendering.inspector->adjusted_picture(anchor, adjustments);
  return jpeg ? std::optional(m_storage.pictures.put(*jpeg)) : std::nullopt;
}

std::optional<Capture> Renderer::capture(Rendering& rendering, const Anchor& anchor) const {
  auto capture = rendering.inspector->capture(anchor);
  if (capture) {
    capture->png = m_storage.blobs.put(capture->png);
  }
  return capture;
}

Appearance Renderer::appearance(Rendering& rendering, const Anchor& anchor) const {
  return {rendering.inspector->state_styles(anchor), capture(rendering, anchor)};
}

util::Bitmap Renderer::bitmap_of(const std::string& blob) const {
  return image::read_bitmap(m_storage.blobs.get(blob));
}

annotation::PointedTarget Renderer::describe(Rendering& rendering, const Anchor& anchor) {
  annotation::Subject subject{.targets = {rendering.inspector->describe(anchor)}};
  // A pass is thrown away if the revision changes under it.
  subject.revision = m_artifact.watcher().state().revision;
  m_artifact.establish_provenance(subject);
  return std::move(subject.targets.front());
}

std::vector<annotation::StyleRule> Renderer::styles(Rendering& rendering, const Anchor& anchor) {
  auto rules = rendering.inspector->styles(
      styled_part_of(m_records.outline(rendering.page.outline), anchor));
  annotation::fold_utilities(rules);
  m_artifact.place_styles(rules);
  annotation::keep_telling_rules(rules);
  return rules;
}

} // namespace vi::evidence
