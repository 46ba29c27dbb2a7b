#pragma once

#include "annotation/style_rule.hpp"
#include "browser/chromium.hpp"

namespace vi::browser {

/// A page's styles, as the DevTools protocol sees them. It listens for as long as the tab is used.
class StyleSheets {
public:
  StyleSheets(Tab& tab, std::string own_origin);
  StyleSheets(const StyleSheets&) = delete;
  StyleSheets& operator=(const StyleSheets&) = delete;
  ~StyleSheets() = default;

  /// For the target that the probe is visiting.
  std::vector<annotation::StyleRule> rules_of_visited();

  /// Makes these elements, and no others, match `:hover`.
  void force_hover(std::vector<std::int64_t> nodes);

private:
  struct Place {
    std::string file;
    /// Of the sheet's first line.
    std::int64_t line = 1;
  };

  std::optional<Place> place_of(const std::string& sheet_id);

  Tab& m_tab;
  std::string m_own_origin;
  /// The protocol's headers, by the sheet's id.
  std::map<std::string, std::string> m_headers;
  std::vector<std::int64_t> m_hovered;
};

} // namespace vi::browser
