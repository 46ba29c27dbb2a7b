#include "evidence/measuring/measurement.hpp"

#include "evidence/measuring/pixels.hpp"
#include "resolution/changes/element_changes.hpp"
#include "resolution/changes/style_values.hpp"
#include "resolution/outline/naming.hpp"
#include "util/text.hpp"

#include <fmt/core.h>

#include "util/lists.hpp"
#include <algorithm>
#include <cmath>

namespace vi::evidence {
namespace {

using resolution::Change;
using resolution::k_no_node;
using resolution::NodeIndex;
using resolution::Pair;
using resolution::Site;

/// A mask's extent. Lines break elsewhere when noisy words have another length, so whole rows are
/// left out.
constexpr double k_whole_row = 1e5;
constexpr std::size_t k_max_quoted_bytes = 60;

bool is_in_target(const resolution::Outline& outline, const resolution::Anchor& anchor,
                  NodeIndex node) {
  const auto encloses = [&](std::int64_t outer) {
    return holds(outline, static_cast<NodeIndex>(outer), node);
  };
  return anchor.enclosed.empty() ? encloses(anchor.node)
                                 : std::ranges::any_of(anchor.enclosed, encloses);
}

class Measurer {
public:
  Measurer(const resolution::Comparison& comparison, Attribution& attribution,
           const MeasurementInputs& inputs)
      : m_comparison(comparison), m_pages(comparison.pages()), m_attribution(attribution),
        m_inputs(inputs), m_target{inputs.before.anchor.element(), inputs.after.anchor.element()} {}

  Measurement run() {
    m_result.changes = m_comparison.changes(
        m_inputs.before.anchor, m_inputs.after.anchor,
        [this](Site site, const Change& change) { return is_ignored(site, change); });
    add_state_changes();
    if (m_result.changes.empty() && !m_result.doubt) {
      add_pixel_change();
    }
    if (!m_result.changes.empty()) {
      m_result.doubt.reset();
    }
    m_result.changes = resolution::bounded(std::move(m_result.changes));
    m_result.possible_changes = resolution::bounded(std::move(m_result.possible_changes));
    return std::move(m_result);
  }

private:
  bool is_ignored(Site site, const Change& change) {
    const auto cause = m_attribution.cause_of(site, change);
    // An Area's differences are first looked for in all of the element around it.
    const bool is_own = is_in_target(m_pages.before, m_inputs.before.anchor, site.pair.before) ||
                        is_in_target(m_pages.after, m_inputs.after.anchor, site.pair.after);
    if (is_own && cause == Cause::data && !m_attribution.has_other_answers()) {
      util::add_once(m_result.possible_changes, change);
    }
    if (is_own && cause == Cause::noise) {
      m_result.has_noise = true;
      m_noise.push_back(site.pair);
    } else if (is_own && cause == Cause::data && !m_result.doubt) {
      const auto words = fmt::format("{} to {}", util::quote(change.before, k_max_quoted_bytes),
                                     util::quote(change.after, k_max_quoted_bytes));
      m_result.doubt = {Reason::Kind::other_data, change.property == "text" ? words : ""};
    } else if (is_own && (cause == Cause::state || cause == Cause::doubtful)) {
      m_result.doubt = {cause == Cause::state ? Reason::Kind::handled
                                              : Reason::Kind::changes_by_itself};
    }
    return cause != Cause::edit;
  }

  Pair pair_of(std::int64_t own, bool is_after) const {
    const auto node = static_cast<NodeIndex>(own);
    if (node == (is_after ? m_target.after : m_target.before)) {
      return m_target;
    }
    if (own < 0 || own >= (is_after ? m_pages.after : m_pages.before).size()) {
      return {};
    }
    return is_after ? Pair{m_pages.mapping.partner_in_before(node), node}
                    : Pair{node, m_pages.mapping.partner_in_after(node)};
  }

  /// Each style of a paired element, with its value on each side that has it.
  auto paired_state_styles() const {
    using Key = std::tuple<resolution::State, NodeIndex, NodeIndex, std::string>;
    std::map<Key, std::array<std::optional<StateStyle>, 2>> styles;
    for (const bool is_after : {false, true}) {
      for (auto& style : (is_after ? m_inputs.after : m_inputs.before).states()) {
        const auto pair = pair_of(style.node, is_after);
        if (pair.before != k_no_node && pair.after != k_no_node) {
          styles[{style.state, pair.after, pair.before, style.property}].at(is_after ? 1 : 0) =
              style;
        }
      }
    }
    return styles;
  }

  void add_state_changes() {
    const auto styles = paired_state_styles();
    const auto at_rest = m_result.changes;
    for (const auto& [key, sides] : styles) {
      const auto& [state, after, before, property] = key;
      const auto& [was, is] = sides;
      const auto& known = was ? *was : is.value();
      Change change{property, resolution::readable_value(was ? was->value : known.rest),
                    resolution::readable_value(is ? is->value : known.rest), std::nullopt, state};
      // Where only one side differs from its value at rest, it may be that value that changed.
      const bool follows_rest =
          !(was && is) && std::ranges::any_of(at_rest, [&](const Change& one) {
            return one.property == change.property || one.property == "visibility";
          });
      if (change.before == change.after || follows_rest) {
        continue;
      }
      if (m_attribution.is_in_other_state({before, after})) {
        m_result.doubt = {Reason::Kind::handled};
        continue;
      }
      if (after != m_target.after) {
        change.on = label_of(m_pages.after, after);
      }
      m_result.changes.push_back(std::move(change));
    }
  }

  /// Adds the canvases that never show the same twice to the noise. Says whether there is one.
  bool mask_noisy_canvases() {
    const auto count = m_noise.size();
    for (auto node = m_target.before; node < m_pages.before[m_target.before].end; ++node) {
      if (m_pages.before[node].tag != "canvas" ||
          !is_in_target(m_pages.before, m_inputs.before.anchor, node)) {
        continue;
      }
      const auto pair = pair_of(node, false);
      const auto& was = m_inputs.before.survey.past_of(pair.before);
      const auto& is = m_inputs.after.survey.past_of(pair.after);
      if (was.canvas != is.canvas &&
          (was.is_moving || is.is_moving || m_inputs.is_noisy_canvas(node))) {
        m_noise.push_back(pair);
      }
    }
    return m_noise.size() > count;
  }

  std::vector<resolution::Offset> masks_in(const Capture& capture, bool is_after) const {
    const auto& outline = is_after ? m_pages.after : m_pages.before;
    const auto top = outline[is_after ? m_target.after : m_target.before].box.y - capture.origin.y;
    std::vector<resolution::Offset> masks;
    for (const auto& pair : m_noise) {
      const auto node = is_after ? pair.after : pair.before;
      // What comes and goes pushes along all that is below it.
      const bool is_paired = pair.before != k_no_node && pair.after != k_no_node;
      if (node != k_no_node) {
        const auto& box = outline[node].box;
        masks.push_back({0, box.y - top, k_whole_row, is_paired ? box.height : k_whole_row});
      }
    }
    return masks;
  }

  bool has_other_canvas() const {
    return std::ranges::any_of(m_inputs.before.survey.pasts, [&](const Past& past) {
      const auto pair = pair_of(past.node, false);
      return is_in_target(m_pages.before, m_inputs.before.anchor, pair.before) &&
             past.canvas != m_inputs.after.survey.past_of(pair.after).canvas;
    });
  }

  /// Adds a change for a cover that only one side has, and returns whether it did. A dialog that
  /// the person opened over the target is no cover.
  bool add_cover_change(std::int64_t cover, bool is_after) {
    const auto pair = pair_of(cover, is_after);
    const auto node = is_after ? pair.after : pair.before;
    if (node == k_no_node ||
        (is_after ? m_inputs.after : m_inputs.before).survey.past_of(node).is_state) {
      return false;
    }
    const bool is_paired = pair.before != k_no_node && pair.after != k_no_node;
    const auto label = "covered by " + label_of(is_after ? m_pages.after : m_pages.before, node);
    Change change{"cover", is_after ? "in view" : label, is_after ? label : "in view"};
    if (is_paired
            ? m_attribution.is_in_other_state(pair)
            : m_attribution.cause_of(site_of_unpaired(m_pages, pair), change) != Cause::edit) {
      return false;
    }
    m_result.changes.push_back(std::move(change));
    return true;
  }

  void add_pixel_change() {
    const auto was = m_inputs.before.capture();
    const auto is = m_inputs.after.capture();
    if (!was || !is) {
      // The values say that the target is hidden in both, unless it only could not be captured.
      m_result.doubt =
          was || is ? std::optional(Reason{Reason::Kind::not_reproduced}) : std::nullopt;
      return;
    }
    if (was->cover.has_value() != is->cover.has_value() &&
        add_cover_change(was->cover.value_or(is->cover.value_or(0)), is->cover.has_value())) {
      return;
    }
    m_result.is_under_state = is->cover && !was->cover;
    const bool has_noisy_canvas = mask_noisy_canvases();
    double share = 0;
    if (was->png != is->png) {
      const auto earlier = m_inputs.bitmap_of(was->png);
      const auto later = m_inputs.bitmap_of(is->png);
      share = share_of_other_pixels({*was, earlier, masks_in(*was, false)},
                                    {*is, later, masks_in(*is, true)});
    }
    if (share == 0 && was->context == is->context) {
      m_result.doubt =
          has_noisy_canvas ? std::optional(Reason{Reason::Kind::changes_by_itself}) : std::nullopt;
    } else if (m_attribution.is_in_other_state(m_target)) {
      m_result.doubt = {Reason::Kind::handled};
    } else if (has_other_canvas() && m_attribution.has_other_answers()) {
      m_result.doubt = {Reason::Kind::other_data};
    } else {
      m_result.changes.push_back(
          {"pixels", "as they were",
           share == 0 ? "drawn otherwise" : fmt::format("{}% differ", std::ceil(100 * share))});
    }
  }

  const resolution::Comparison& m_comparison;
  resolution::Revisions m_pages;
  Attribution& m_attribution;
  const MeasurementInputs& m_inputs;
  Pair m_target;
  Measurement m_result;
  std::vector<Pair> m_noise;
};

} // namespace

Measurement measure(const resolution::Comparison& comparison, Attribution& attribution,
                    const MeasurementInputs& inputs) {
  return Measurer(comparison, attribution, inputs).run();
}

} // namespace vi::evidence
