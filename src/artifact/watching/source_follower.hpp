#pragma once

#include "artifact/watching/source_tree.hpp"

#include <chrono>

namespace vi::artifact {

struct SourceOptions {
  /// The canonical source folder, or empty if there is none.
  fs::path root;
  /// A canonical folder that never counts, or empty.
  fs::path skipped;
  SourceLimits limits;
  /// If false, the system's events are not used, as on a mount that sends none.
  bool use_events = true;
};

/// Decides when to look at the source, and when a change has settled. Not thread-safe.
///
/// Events say where to look. A sweep, a little at each poll, finds what they miss, and does all the
/// work where there are none.
class SourceFollower {
public:
  /// Reads nothing yet.
  explicit SourceFollower(SourceOptions options);

  /// Looks for changes. After the first look, this takes a fraction of a millisecond when nothing
  /// changed.
  void poll();
  /// Sees every change made before the call, and waits up to two seconds for it to settle.
  void refresh();

  /// Empty while there is no source.
  const std::string& revision() const {
    return m_revision;
  }
  const std::optional<std::string>& why_no_source() const {
    return m_why_no_source;
  }
  std::vector<fs::path> files() const {
    return m_tree ? m_tree->files() : std::vector<fs::path>();
  }
  std::vector<fs::path> recent_files() const {
    return m_tree ? m_tree->recent_files() : std::vector<fs::path>();
  }

private:
  using Clock = std::chrono::steady_clock;

  bool start();
  bool trusts_events() const;
  bool take_events();
  void sweep_a_little();
  bool read_changes();
  bool has_settled();
  void take_revision();

  SourceOptions m_options;
  std::optional<FolderEvents> m_events;
  std::optional<SourceTree> m_tree;
  bool m_events_missed_a_change = false;
  Clock::time_point m_next_start;
  Clock::time_point m_next_look_around;

  /// Set while a change has been seen and not yet taken.
  std::optional<Clock::time_point> m_first_change;
  Clock::time_point m_last_change;
  /// Since when each file has been open for writing.
  std::map<std::string, Clock::time_point> m_being_written;

  std::string m_revision;
  std::optional<std::string> m_why_no_source;
};

} // namespace vi::artifact
