#pragma once

// What the steps of one examination share.

#include "browser/inspector.hpp"
#include "service/context.hpp"
#include "store/evidence.hpp"
#include "store/sessions.hpp"

namespace vi::service {

/// The renderings that have hung, by what was being drawn: why, and until when not to try again.
using SlowFailures =
    std::map<std::string, std::pair<std::string, std::chrono::steady_clock::time_point>>;

struct Equipment {
  Context& context;
  browser::Chromium& chromium;
  SlowFailures& slow_failures;
};

/// How a page was being looked at. Both sides of a comparison are drawn in the same one.
struct Setting {
  std::string route;
  std::int64_t width = 0;
  std::int64_t height = 0;
  bool dark = false;

  bool operator<(const Setting& other) const {
    return std::tie(route, width, height, dark) <
           std::tie(other.route, other.width, other.height, other.dark);
  }
};

/// A target under examination.
struct Case {
  annotation::PointedTarget pointed;
  std::string revision;
  Setting setting;
  /// The Annotations that have it.
  std::vector<std::string> annotation_ids;
  std::optional<store::Still> still;
  std::optional<store::Choice> choice;
  std::optional<evidence::Evidence> evidence;
};

/// A page that is open in the browser, with its outline and the blob that this is kept as.
struct Rendering {
  browser::Inspector inspector;
  std::string outline;
  bool is_still = false;
  /// By anchor.
  std::map<std::string, std::optional<std::string>> pictures;
};

class Studio {
public:
  Studio(const Equipment& equipment, store::Session session);

  Context& context() const {
    return m_equipment.context;
  }
  const store::Session& session() const {
    return m_session;
  }
  /// Differs whenever the remote origins that a page may load from do.
  const std::string& origins_mark() const {
    return m_origins_mark;
  }

  /// The page in an archive as it loads or, given one, a still of it. An app can only be loaded as
  /// it is now.
  Rendering render(const std::string& archive, const Setting& setting,
                   std::optional<std::string_view> still = {});

  const resolution::Outline& outline(const std::string& blob);
  const resolution::Comparison& comparison(const std::string& before, const std::string& after,
                                           const std::set<std::string>& changed_files = {});

  /// The hash of a marked picture, if the target can be shown.
  std::optional<std::string> picture(Rendering& rendering, const resolution::Anchor& anchor);
  /// With its Source Provenance checked.
  annotation::PointedTarget describe(Rendering& rendering, const resolution::Anchor& anchor);
  /// With their files relative to the project.
  std::vector<annotation::StyleRule> styles(Rendering& rendering, const resolution::Anchor& anchor);

  /// Stores a case's evidence, and tells the tabs.
  void save(const Case& examined);

private:
  Equipment m_equipment;
  store::Session m_session;
  std::set<std::string> m_allowed_origins;
  std::string m_origins_mark;
  std::map<std::string, resolution::Outline> m_outlines;
  std::map<std::tuple<std::string, std::string, std::set<std::string>>, resolution::Comparison>
      m_comparisons;
};

} // namespace vi::service
