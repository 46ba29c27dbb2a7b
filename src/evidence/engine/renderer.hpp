#pragma once

// Draws stills and loads pages in headless Chromium, and reads targets off them.

#include "artifact/common/artifact.hpp"
#include "browser/reading/inspector.hpp"
#include "evidence/engine/records.hpp"
#include "util/bitmap.hpp"
#include "util/failure.hpp"

#include <deque>

namespace vi::evidence {

/// A dev server takes a moment to compile an edit or to restart, and shows the old page meanwhile.
constexpr std::chrono::seconds k_time_to_settle{3};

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
  /// For a baseline's load: the outline of the still that it was made for.
  std::string made_for;
  bool is_from_earlier_pass = false;
  std::chrono::steady_clock::time_point made_at = std::chrono::steady_clock::now();
};

/// A review's latest renderings, which stay open from one pass to the next.
struct OpenRenderings {
  struct Entry {
    std::string key;
    std::shared_ptr<Rendering> rendering;
    bool may_outlast_pass = false;
    bool is_used_in_this_pass = true;
  };

  std::deque<Entry> entries;
  std::chrono::steady_clock::time_point closes_at;
};

/// What a review's renderers keep from one pass to the next.
struct RendererMemory {
  SlowFailures slow_failures;
  OpenRenderings open;
  browser::KnownStyles styles;
};

/// Renders for one pass. A rendering that has failed in it fails again at once.
class Renderer {
public:
  using Shared = std::shared_ptr<Rendering>;

  Renderer(browser::Inspectors& inspectors, const store::Storage& storage, RendererMemory& memory,
           artifact::Artifact& artifact, Records& records)
      : m_inspectors(inspectors), m_storage(storage), m_memory(memory), m_artifact(artifact),
        m_records(records) {}
  Renderer(const Renderer&) = delete;
  Renderer& operator=(const Renderer&) = delete;
  /// Closes the renderings that no later pass can use.
  ~Renderer();

  Shared draw(const std::string& archive, const RenderSettings& settings, const std::string& still);

  /// Loads a page. Its settings are changed as from `own_settings`, so that what an edit did to
  /// them stays.
  Shared load(const std::string& archive, const RenderSettings& settings,
              const std::optional<std::vector<PageSetting>>& own_settings,
              const browser::Load& load = {});

  /// Loads a page for the baseline of a still with this outline, if there is a still. An earlier
  /// pass's load may serve for that, as with several notes on one page.
  Shared load_for(const std::string& outline, const std::string& archive,
                  const RenderSettings& settings);

  void close(const Shared& rendering);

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
    std::string archive;
    /// The still to draw. Without one, the page is loaded.
    std::optional<std::string> still;
    browser::Load load;
    std::optional<std::vector<PageSetting>> own_settings;
    std::string made_for;
  };

  Shared render(const RenderSettings& settings, const Order& order);
  Shared find_open(const std::string& key, const Order& order);

  browser::Inspectors& m_inspectors;
  const store::Storage& m_storage;
  RendererMemory& m_memory;
  artifact::Artifact& m_artifact;
  Records& m_records;
  /// Each still's `drawing_digest`, by its blob.
  std::map<std::string, std::string> m_drawings;
  std::map<std::string, util::Failure> m_failures;
};

} // namespace vi::evidence
