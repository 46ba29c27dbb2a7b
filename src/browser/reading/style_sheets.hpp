#pragma once

#include "annotation/style_rule.hpp"
#include "browser/process/chromium.hpp"

namespace vi::browser {

/// A page's styles, as the DevTools protocol sees them. It listens for as long as the tab is used.
class StyleSheets {
public:
  StyleSheets(Tab& tab, std::string own_origin);
  StyleSheets(const StyleSheets&) = delete;
  StyleSheets& operator=(const StyleSheets&) = delete;
  ~StyleSheets() = default;

  /// The rules that style the target that the probe is visiting.
  std::vector<annotation::StyleRule> rules_of_visited();

  /// A hash of every sheet's text and place. None if the sheets are too many to read quickly.
  std::optional<std::string> digest();

  /// Pseudo-classes, such as `hover`, by node.
  using Forced = std::map<std::int64_t, std::vector<std::string>>;

  /// Makes these elements, and no others, match their pseudo-classes.
  void force(Forced forced);
  void force_hover(const std::vector<std::int64_t>& nodes);

private:
  struct Place {
    std::string file;
    /// The line of `file` on which the sheet begins.
    std::int64_t line = 1;
  };

  std::optional<Place> place_of(const std::string& sheet_id);
  std::optional<Place> find_place(const std::string& header);

  Tab& m_tab;
  std::string m_own_origin;
  /// The protocol's headers, by the sheet's id.
  std::map<std::string, std::string> m_headers;
  std::map<std::string, std::optional<Place>> m_places;
  Forced m_forced;
};

} // namespace vi::browser
