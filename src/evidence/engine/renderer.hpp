#pragma once

// Draws stills and loads pages in headless Chromium, and reads targets off them.

#include "artifact/common/artifact.hpp"
#include "browser/reading/inspector.hpp"
#include "evidence/engine/records.hpp"
#include "util/bitmap.hpp"
#include "util/failure.hpp"

#include <deque>

namespace vi::evidence {

/// The renderings that have hung, by what was being drawn: why, and until when not to try again.
using SlowFailures =
    std::map<std::string, std::pair<std::string, std::chrono::steady_clock::time_point>>;

/// A page that is open in the browser.
struct Rendering {
  std::unique_ptr<browser::Inspector> inspector;
  PageRecord page;
  /// The settings that the page had before the wanted ones were put in their place.
  std::optional<std::vector<PageSetting>> own_settings;
  /// The pictures' hashes, by anchor, state and marking.
  std::map<std::string, std::optional<std::string>> pictures;
  std::chrono::steady_clock::time_point made_at = std::chrono::steady_clock::now();
};

/// The last few renderings stay open, and one that has failed fails again at once.
class Renderer {
public:
  using Shared = std::shared_ptr<Rendering>;

  Renderer(browser::Inspectors& inspectors, const store::Storage& storage,
           SlowFailures& slow_failures, artifact::Artifact& artifact, Records& records)
      : m_inspectors(inspectors), m_storage(storage), m_slow_failures(slow_failures),
        m_artifact(artifact), m_records(records) {}

  Shared draw(const std::string& archive, const RenderSettings& settings, const std::string& still);

  /// Loads a page. Its settings are changed as from `own_settings`, so that what an edit did to
  /// them stays.
  Shared load(const std::string& archive, const RenderSettings& settings,
              const std::optional<std::vector<PageSetting>>& own_settings,
              const browser::Load& load = {});

  /// The rendering's record, with a still even if it was loaded.
  PageRecord record_with_still(Rendering& rendering) const;

  /// The hash of a marked picture, if the target can be shown.
  std::optional<std::string>
  picture(Rendering& rendering, const Anchor& anchor, std::optional<resolution::State> state = {},
          browser::Inspector::Marking marking = browser::Inspector::Marking::outlined) const;
  /// The hash of a picture of the target with these adjustments, which are then undone.
  std::optional<std::string>
  adjusted_picture(Rendering& rendering, const Anchor& anchor,
                   const std::vector<annotation::Adjustment>& adjustments) const;
  std::optional<Capture> capture(Rendering& rendering, const Anchor& anchor) const;
  Appearance appearance(Rendering& rendering, const Anchor& anchor) const;
  util::Bitmap bitmap_of(const std::string& blob) const;
  /// The target at an anchor, with its Source Provenance checked.
  annotation::PointedTarget describe(Rendering& rendering, const Anchor& anchor);
  std::vector<annotation::StyleRule> styles(Rendering& rendering, const Anchor& anchor);

private:
  struct Order {
    /// Tells this rendering from others with the same settings.
    std::string key;
    browser::TabSettings tab;
    std::optional<std::vector<PageSetting>> own_settings;
    std::function<std::unique_ptr<browser::Inspector>(const browser::TabSettings&)> open;
  };

  Shared render(const RenderSettings& settings, Order order);

  browser::Inspectors& m_inspectors;
  const store::Storage& m_storage;
  SlowFailures& m_slow_failures;
  artifact::Artifact& m_artifact;
  Records& m_records;
  std::deque<std::pair<std::string, Shared>> m_open;
  std::map<std::string, util::Failure> m_failures;
};

} // namespace vi::evidence
