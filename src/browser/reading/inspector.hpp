#pragma once

// Reads a page in headless Chromium, with the probe. web/probe/inspector.ts mirrors this.

#include "annotation/style_rule.hpp"
#include "annotation/subject.hpp"
#include "browser/process/chromium.hpp"
#include "evidence/model/appearance.hpp"
#include "evidence/model/breakage.hpp"
#include "evidence/model/conditions.hpp"
#include "evidence/model/gap.hpp"
#include "evidence/model/survey.hpp"

namespace vi::browser {

/// How the loading of an app went.
struct AppArrival {
  std::string path;
  /// How many of the app's requests for scripts and data failed.
  std::int64_t failures = 0;
};

/// How a page is to be loaded. web/probe/load/loaded-page.ts mirrors this.
struct Load {
  /// A second load has another clock and other random numbers.
  bool is_second = false;
  /// The date at which the page's clock begins, if not now.
  std::optional<double> began_at;
  /// Tells loads apart that are otherwise the same.
  std::int64_t attempt = 0;
  /// The page is given these answers in place of what its server answers now.
  std::vector<evidence::Answer> answers;
};

inline void describe(json::Object& object, Load& load) {
  object.field("isSecond", load.is_second);
  object.field("beganAt", load.began_at);
  object.field("attempt", load.attempt);
  object.field("answers", load.answers);
}

/// The styles that have been read, by a hash of all that decides them. Chromium takes 200 ms to
/// give an element's rules from a sheet of Tailwind's size.
using KnownStyles = std::map<std::string, std::vector<annotation::StyleRule>>;

/// Returns `settings` with `conditions` applied.
TabSettings under(const evidence::Conditions& conditions, TabSettings settings);

/// A page as it stood once it had settled. Anchors are places in its `outline`. Use it from one
/// thread at a time; it fails as a Tab does.
class Inspector {
public:
  virtual ~Inspector() = default;

  /// The page's outline, for `resolution::read_outline`. Fails, naming the limit, for too many
  /// elements.
  virtual const std::string& outline() = 0;

  /// Empty unless the page is an app's.
  virtual AppArrival arrival() = 0;

  using Settings = std::vector<evidence::PageSetting>;

  /// Changes the page's settings to `to`, as if from `from` or else from its own. Returns the
  /// settings that the page had. Call this before any other method.
  virtual Settings change_settings(const Settings& to, const std::optional<Settings>& from) = 0;

  /// The survey of the page's past, for `evidence::read_survey`.
  virtual std::string survey() = 0;

  /// A still of the page, as the layer would take one.
  virtual std::string still() = 0;

  /// The percent-encoded paths of what the page loaded from its own origin.
  virtual std::vector<std::string> resources() = 0;

  /// The page's own files that did not load, and its errors.
  virtual std::vector<evidence::Breakage> breakages() = 0;

  /// Finds a target that was pointed at in this page, by its path and selectors. Returns nothing
  /// unless they find exactly one element.
  virtual std::optional<resolution::Anchor> find(const annotation::PointedTarget& pointed) = 0;

  /// Fails, naming the cause, unless the selector is valid and finds exactly one element.
  virtual resolution::Anchor find(const std::string& selector) = 0;

  /// Whether the target is rendered, or would be with the pointer over it and its ancestors.
  virtual bool can_show(const resolution::Anchor& anchor) = 0;

  /// Describes the target as if it had just been pointed at, with a new id and an unchecked stamp.
  virtual annotation::PointedTarget describe(const resolution::Anchor& anchor) = 0;

  /// `covered` is outlined too, and keeps what floats over the target.
  enum class Marking { outlined, plain, covered };

  /// A JPEG of the target with some of its surroundings, at most 1568 px each way. Nothing if it
  /// cannot be shown.
  virtual std::optional<std::string> picture(const resolution::Anchor& anchor, Marking marking,
                                             std::optional<resolution::State> state) = 0;

  /// The same of an element with these adjustments, or of its parent if they hide or move it.
  virtual std::optional<std::string>
  adjusted_picture(const resolution::Anchor& anchor,
                   const std::vector<annotation::Adjustment>& adjustments) = 0;

  /// What a picture of a still's target lacks.
  virtual std::vector<evidence::Gap> gaps(const resolution::Anchor& anchor) = 0;

  /// The styles that the target and its contents take under hover, focus and active.
  virtual std::vector<evidence::StateStyle> state_styles(const resolution::Anchor& anchor) = 0;

  /// The target's pixels, with the PNG itself in place of its blob. Nothing if it cannot be shown.
  virtual std::optional<evidence::Capture> capture(const resolution::Anchor& anchor) = 0;

  /// The styles that matter to the target, each with the rule that set it, the most telling first.
  virtual std::vector<annotation::StyleRule> styles(const resolution::Anchor& anchor,
                                                    KnownStyles& known) = 0;
};

constexpr auto names_of(Inspector::Marking /*unused*/) {
  return std::array{"outlined", "plain", "covered"};
}

/// Opens pages to be inspected.
class Inspectors {
public:
  virtual ~Inspectors() = default;

  /// Loads a route of the settings' own origin, with its scripts. Content that appears on scrolling
  /// is revealed, and animations are put at their end, so that two loads of the same files read the
  /// same. For an app, also waits for its data, and fails as `forbidden` if it
  /// asks for a sign-in.
  virtual std::unique_ptr<Inspector> load(const TabSettings& settings, const std::string& route,
                                          const Load& load) = 0;

  /// Draws a still of the page at that route, running none of the page's scripts. The settings' own
  /// origin serves its stylesheets, images and fonts.
  virtual std::unique_ptr<Inspector> draw(const TabSettings& settings, const std::string& route,
                                          std::string_view still) = 0;
};

/// `chromium` must outlive the result.
std::unique_ptr<Inspectors> inspectors_in(Chromium& chromium);

} // namespace vi::browser
