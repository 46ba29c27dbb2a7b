#pragma once

#include "service/studio.hpp"

namespace vi::service {

/// Draws the baselines of one archive and setting, keeping the page and the latest still open.
class Sitting {
public:
  Sitting(Studio& studio, std::string archive, Setting setting);

  void draw(const annotation::PointedTarget& pointed, const std::optional<std::string>& still_blob,
            evidence::Baseline& baseline);

private:
  using Anchor = resolution::Anchor;

  /// What a target in a still is in the page as it loads.
  struct Counterpart {
    std::optional<Anchor> anchor;
    /// An app showed something else in place of the page.
    bool is_obstructed = false;
  };

  Rendering* page();
  void load_app();
  Rendering& drawn(const std::string& blob);
  std::string words_at(const Rendering& rendering, const Anchor& anchor);
  Counterpart counterpart(const annotation::PointedTarget& pointed, Rendering& loaded,
                          const evidence::Place& seen);
  evidence::TabState state_in(Rendering& still, const Anchor& seen, const Rendering* lacking);

  Studio& m_studio;
  std::string m_archive;
  Setting m_setting;
  std::optional<Rendering> m_page;
  bool m_has_tried_app = false;
  std::optional<Rendering> m_still;
  std::string m_still_blob;
};

} // namespace vi::service
