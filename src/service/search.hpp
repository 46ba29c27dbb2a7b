#pragma once

#include "service/archives.hpp"
#include "service/examiner.hpp"
#include "service/studio.hpp"

namespace vi::service {

/// Looks for the targets of one setting in the artifact as it is now, loading it at most once.
/// Each kind of artifact says where to look.
class Search {
public:
  Search(Studio& studio, Setting setting, Archive archive, const std::vector<Glimpse>& glimpses);
  Search(const Search&) = delete;
  Search& operator=(const Search&) = delete;
  virtual ~Search() = default;

  const Archive& archive() const {
    return m_archive;
  }

  /// Gives each case that has a baseline a finding. Stops early if `goes_on` says no.
  void run(const std::vector<Case*>& cases, const std::function<bool()>& goes_on);

protected:
  using Evidence = evidence::Evidence;
  using Finding = evidence::Finding;
  using Location = resolution::Location;
  using Place = evidence::Place;

  /// Whether a finding that is about this archive should be made again all the same.
  virtual bool is_outdated(const Finding& finding) const;

  /// For a target whose artifact has the revision that it was pointed at in.
  virtual Finding unedited(const annotation::PointedTarget& pointed) const;

  /// For a target that has a place, in an artifact that has been edited. It may fail.
  virtual Finding look(const Case& examined, Evidence& evidence, const Place& place) = 0;

  /// The artifact as it loads.
  Rendering& page();

  /// Those of this revision and page, the latest first.
  const std::vector<const Glimpse*>& glimpses() const {
    return m_glimpses;
  }

  /// Whether to believe what a glimpse that shows the state says of a target, which it may weaken.
  /// The glimpse is null for the one that the last finding was made from: only its still is kept.
  using GlimpseTest = std::function<bool(const Glimpse*, const Rendering&, Location&)>;

  /// From the latest glimpse that shows the target's state, if any does.
  std::optional<Finding> in_glimpses(const Case& examined, Evidence& evidence,
                                     const evidence::TabState& state, const GlimpseTest& believes);

  /// This takes up the person's choice first, if that can be found here.
  Location locate(const Case& examined, Evidence& evidence, const Place& origin, Rendering& now);

  Finding conclude(Evidence& evidence, const Place& origin, Rendering& now,
                   const Location& location);

  const resolution::Comparison& comparison_with(const Rendering& now, const Evidence& evidence,
                                                const Place& origin);

  Finding not_looked_for(std::string reason) const;
  Finding awaiting_state(std::string reason) const;

  Studio& studio() const {
    return m_studio;
  }

private:
  bool is_settled(const Case& examined, const Evidence& evidence) const;
  Finding find(const Case& examined, Evidence& evidence);
  Finding blank() const;
  const std::set<std::string>& changed_since(const std::string& archive);
  Rendering& drawn(const std::string& still);

  Studio& m_studio;
  Setting m_setting;
  Archive m_archive;
  std::vector<const Glimpse*> m_glimpses;
  /// By still.
  std::map<std::string, Rendering> m_drawn;
  std::map<std::string, std::set<std::string>> m_changed_files;
  std::optional<Rendering> m_page;
  std::optional<util::Failure> m_failure;
};

/// What these cases' pages have been seen to load.
std::set<std::string> paths_loaded_by(const std::vector<Case*>& cases);

} // namespace vi::service
