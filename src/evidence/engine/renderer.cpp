#include "evidence/engine/renderer.hpp"

#include "evidence/model/still_head.hpp"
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
using Entry = OpenRenderings::Entry;

/// A rendering that took longer than this to fail is not tried again for every call that asks.
constexpr auto k_slow_failure = 5s;
constexpr auto k_rest_after_slow_failure = 3min;
constexpr std::size_t k_most_open = 4;
/// Long enough for the person to write their next note.
constexpr auto k_time_open = 1min;

/// The browser may have died since an earlier pass.
bool is_alive(Inspector& inspector) {
  try {
    inspector.breakages();
    return true;
  } catch (const util::Failure&) {
    return false;
  }
}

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

Renderer::~Renderer() {
  std::erase_if(m_memory.open.entries, [](const Entry& entry) { return !entry.may_outlast_pass; });
  for (auto& entry : m_memory.open.entries) {
    entry.rendering->is_from_earlier_pass = true;
    if (std::exchange(entry.is_used_in_this_pass, false)) {
      m_memory.open.closes_at = steady_clock::now() + k_time_open;
    }
  }
}

Renderer::Shared Renderer::draw(const std::string& archive, const RenderSettings& settings,
                                const std::string& still) {
  auto drawn = render(settings, {.archive = archive, .still = still});
  drawn->page.still = still;
  return drawn;
}

Renderer::Shared Renderer::load(const std::string& archive, const RenderSettings& settings,
                                const std::optional<std::vector<PageSetting>>& own_settings,
                                const browser::Load& load) {
  return render(settings, {.archive = archive, .load = load, .own_settings = own_settings});
}

Renderer::Shared Renderer::load_for(const std::string& outline, const std::string& archive,
                                    const RenderSettings& settings) {
  return render(settings, {.archive = archive, .made_for = outline});
}

void Renderer::close(const Shared& rendering) {
  std::erase_if(m_memory.open.entries,
                [&](const Entry& entry) { return entry.rendering == rendering; });
}

Renderer::Shared Renderer::find_open(const std::string& key, const Order& order) {
  const auto found = std::ranges::find(m_memory.open.entries, key, &Entry::key);
  if (found == m_memory.open.entries.end()) {
    return nullptr;
  }
  auto& rendering = *found->rendering;
  // An app that was loaded before its latest edit had settled may show the earlier code.
  const bool is_as_loaded =
      !order.made_for.empty() &&
      (!m_artifact.is_live() || rendering.made_at > m_artifact.edited_at() + k_time_to_settle);
  if (!found->is_used_in_this_pass &&
      !((order.still || is_as_loaded) && is_alive(*rendering.inspector))) {
    m_memory.open.entries.erase(found);
    return nullptr;
  }
  found->is_used_in_this_pass = true;
  return found->rendering;
}

Renderer::Shared Renderer::render(const RenderSettings& settings, const Order& order) {
  const auto& still = order.still;
  if (still && !m_drawings.contains(*still)) {
    m_drawings[*still] = head_of(m_storage.blobs.get(*still)).drawing_digest;
  }
  const auto key =
      fmt::format("{} {} {} {} {} {} {} {}", order.archive, m_artifact.origins_mark(),
                  still ? m_drawings[*still] : json::encode(order.load), settings.route,
                  settings.width, settings.height, json::encode(settings.conditions),
                  order.own_settings ? json::encode(*order.own_settings) : "");
  if (auto open = find_open(key, order)) {
    return open;
  }
  if (const auto failure = m_failures.find(key); failure != m_failures.end()) {
    throw util::Failure(failure->second);
  }
  const auto started = steady_clock::now();
  auto& slow = m_memory.slow_failures;
  std::erase_if(slow, [&](const auto& entry) { return entry.second.second < started; });
  if (const auto failure = slow.find(key); failure != slow.end()) {
    throw util::unavailable(failure->second.first);
  }

  auto tab =
      still ? m_artifact.tab_for_still(order.archive) : m_artifact.tab_for_load(order.archive);
  tab.width = settings.width;
  tab.height = settings.height;
  tab = browser::under(settings.conditions, tab);
  try {
    auto rendering = std::make_shared<Rendering>(Rendering{
        .inspector = still ? m_inspectors.draw(tab, settings.route, m_storage.blobs.get(*still))
                           : m_inspectors.load(tab, settings.route, order.load),
        .made_for = order.made_for});
    auto& inspector = *rendering->inspector;
    if (settings.conditions.page) {
      rendering->own_settings =
          inspector.change_settings(*settings.conditions.page, order.own_settings);
    }
    rendering->page.outline = m_records.keep_outline(inspector.outline());
    rendering->page.survey = m_records.keep_survey(inspector.survey(), rendering->page.outline);
    // A site's tab calls back into its artifact, which may be gone by the next pass.
    const bool may_outlast_pass = still ? !tab.kept_file : !order.made_for.empty();
    m_memory.open.entries.push_front({key, rendering, may_outlast_pass});
    m_memory.open.entries.resize(std::min(m_memory.open.entries.size(), k_most_open));
    return rendering;
  } catch (const util::Failure& error) {
    const auto failure = util::without_origin(error, tab.own_origin);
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
      styled_part_of(m_records.outline(rendering.page.outline), anchor), m_memory.styles);
  annotation::fold_utilities(rules);
  m_artifact.place_styles(rules);
  annotation::keep_telling_rules(rules);
  return rules;
}

} // namespace vi::evidence
