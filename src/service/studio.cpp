#include "service/studio.hpp"

#include "gateway/content_policy.hpp"
#include "service/app_styles.hpp"
#include "service/archives.hpp"
#include "service/hidden_origin.hpp"
#include "service/origins.hpp"
#include "service/provenance.hpp"
#include "store/annotations.hpp"
#include "util/keys.hpp"

#include <fmt/core.h>

namespace vi::service {
namespace {

using namespace std::chrono_literals;
using browser::Inspector;
using std::chrono::steady_clock;

/// A failure that took longer is not repeated for every call that asks.
constexpr auto k_slow_failure = 5s;
constexpr auto k_rest_after_slow_failure = 3min;

Inspector inspect(browser::Chromium& chromium, const browser::TabSettings& tab,
                  const std::string& route, std::optional<std::string_view> still) {
  if (still) {
    return Inspector::of_still(chromium, tab, tab.own_origin + route, *still);
  }
  return tab.is_unfenced ? Inspector::of_app(chromium, tab, route)
                         : Inspector::of_page(chromium, tab, tab.own_origin + route);
}

/// A note on an Area is about the one card in it, or about the row that holds its several.
resolution::Anchor styled_part_of(const resolution::Outline& outline,
                                  const resolution::Anchor& anchor) {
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

Studio::Studio(const Equipment& equipment, store::Session session)
    : m_equipment(equipment), m_session(std::move(session)) {
  if (m_session.is_app()) {
    return;
  }
  auto transaction = context().store.begin();
  const auto allowed = allowed_origins(context(), transaction, m_session.project);
  m_allowed_origins = util::keys_of(allowed);
  m_origins_mark = gateway::content_under("", allowed);
}

Rendering Studio::render(const std::string& archive, const Setting& setting,
                         std::optional<std::string_view> still) {
  const auto started = steady_clock::now();
  auto& failures = m_equipment.slow_failures;
  std::erase_if(failures, [&](const auto& entry) { return entry.second.second < started; });
  const auto key = fmt::format("{} {} {}", archive, setting.route, still ? still->size() : 0);
  if (const auto failure = failures.find(key); failure != failures.end()) {
    throw util::unavailable(failure->second.first);
  }

  const bool is_live_app = m_session.is_app() && !still;
  const browser::TabSettings tab{
      .width = setting.width,
      .height = setting.height,
      .dark = setting.dark,
      .own_origin = is_live_app ? m_session.location.string()
                                : origin_of_archive(context(), m_session.id, archive),
      .allowed_origins = m_allowed_origins,
      .is_unfenced = m_session.is_app()};
  try {
    auto inspector = inspect(m_equipment.chromium, tab, setting.route, still);
    const auto& text = inspector.outline();
    auto read = resolution::read_outline(text);
    const auto blob = context().blobs.put(text);
    m_outlines.try_emplace(blob, std::move(read));
    return {std::move(inspector), blob, still.has_value()};
  } catch (const util::Failure& failure) {
    const std::string reason = without_origin(failure, tab.own_origin).what();
    if (steady_clock::now() - started > k_slow_failure) {
      failures[key] = {reason, steady_clock::now() + k_rest_after_slow_failure};
    }
    throw util::Failure(failure.kind(), reason);
  }
}

const resolution::Outline& Studio::outline(const std::string& blob) {
  auto found = m_outlines.find(blob);
  if (found == m_outlines.end()) {
    found = m_outlines.emplace(blob, resolution::read_outline(context().blobs.get(blob))).first;
  }
  return found->second;
}

const resolution::Comparison& Studio::comparison(const std::string& before,
                                                 const std::string& after,
                                                 const std::set<std::string>& changed_files) {
  return m_comparisons
      .try_emplace({before, after, changed_files}, outline(before), outline(after), changed_files)
      .first->second;
}

std::optional<std::string> Studio::picture(Rendering& rendering, const resolution::Anchor& anchor) {
  const auto key = json::encode(anchor);
  if (!rendering.pictures.contains(key)) {
    const auto jpeg = rendering.inspector.picture(anchor, Inspector::Marking::outlined);
    rendering.pictures[key] = jpeg ? std::optional(context().pictures.put(*jpeg)) : std::nullopt;
  }
  return rendering.pictures[key];
}

annotation::PointedTarget Studio::describe(Rendering& rendering, const resolution::Anchor& anchor) {
  annotation::Subject subject{.targets = {rendering.inspector.describe(anchor)}};
  // An examination is thrown away if this changes under it.
  subject.revision = context().pages.serve(m_session.id).watcher->state().revision;
  establish_provenance(context(), m_session, subject);
  return std::move(subject.targets.front());
}

std::vector<annotation::StyleRule> Studio::styles(Rendering& rendering,
                                                  const resolution::Anchor& anchor) {
  auto rules = rendering.inspector.styles(styled_part_of(outline(rendering.outline), anchor));
  if (m_session.kind != annotation::ArtifactKind::saved_html) {
    place_app_styles(m_session, rules);
    return rules;
  }
  for (auto& rule : rules) {
    if (rule.file && rule.file->starts_with("/@fs/")) {
      // A page that was saved from a dev server still names that server's files.
      rule.file.reset();
      rule.line.reset();
    } else if (rule.file) {
      const auto* index = rule.file->ends_with('/') ? "index.html" : "";
      rule.file = path_in_project(m_session, m_session.root.native() + *rule.file + index);
    }
  }
  return rules;
}

void Studio::save(const Case& examined) {
  auto transaction = context().store.begin();
  if (examined.evidence && store::save_evidence(transaction, m_session.id, *examined.evidence)) {
    for (const auto& id : examined.annotation_ids) {
      store::touch_annotation(transaction, m_session.id, id);
    }
    transaction.commit();
    context().bell.ring(m_session.id);
  }
}

} // namespace vi::service
