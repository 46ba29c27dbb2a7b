#pragma once

// Runs a check's tasks in a page. web/probe/check/main.ts and host.ts mirror this.

#include "browser/reading/app_visit.hpp"
#include "check/model/sighting.hpp"

namespace vi::browser {

/// The facts about a loaded page that decide how it is checked.
struct PageFacts {
  bool has_cards = false;
  bool has_deck = false;
  /// The page's scripts read a width as it loaded, so it must be reloaded rather than resized.
  bool has_measured_itself = false;
  /// The route that the page has ended up at, on whatever origin.
  std::string route;
  bool may_be_sign_in = false;
  /// For an image or a drawing, the viewport that shows just it.
  std::optional<check::Viewport> picture;
};

/// The callbacks for what a task needs from outside the browser.
struct TaskHost {
  /// Called before each step. It may throw, to end the task.
  std::function<void()> require_time;
  std::function<void(const std::string& words)> report;
  /// Keeps a picture, and returns its number.
  std::function<std::int64_t(std::string jpeg)> keep_picture;
  std::function<std::optional<std::string>(const std::string& png)> read_barcode;
};

/// A tab that runs a check's tasks. Use it from one thread at a time. It fails as a Tab does.
class CheckTab {
public:
  /// Unfenced settings make a tab for an app.
  CheckTab(Chromium& chromium, const TabSettings& settings);

  /// Loads a route of the tab's own origin at the viewport's size, as an Inspector would.
  PageFacts load(const std::string& route, const check::Viewport& viewport);

  /// Fails as `invalid` if the task does not fit the page.
  check::Seen run(const check::Task& task, const TaskHost& host);

  /// Ends a saved page's scripts and forgets all that it stored, so that the tab can serve another
  /// check.
  void clear();

  /// False if the tab's browser has died or frozen since it was last used.
  bool answers();

private:
  struct Ask;

  std::string serve(const Ask& ask, const TaskHost& host);
  void resize(std::int64_t width, std::int64_t height);
  /// Gives the page that size, but not the surface that it is drawn on, which is slow to resize.
  /// Returns the call's call_id.
  std::int64_t begin_layout(std::int64_t width, std::int64_t height);

  TabSettings m_settings;
  std::unique_ptr<Tab> m_tab;
  std::optional<AppVisit> m_app;
  bool m_is_only_laid_out = false;
  /// The call_id of the picture that is being taken.
  std::optional<std::int64_t> m_picture;
};

} // namespace vi::browser
