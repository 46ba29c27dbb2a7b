#pragma once

#include "util/json.hpp"
#include <chrono>
#include <functional>
#include <set>

namespace vi::browser {

/// How long one page may take to load, or one command to be answered.
constexpr std::chrono::seconds k_page_timeout{15};

struct Timeouts {
  std::chrono::milliseconds page = k_page_timeout;
  /// How long to wait for the images and frames of a page that has been parsed.
  std::chrono::milliseconds loading = std::chrono::seconds{4};
  /// How long the browser keeps running with no tab open.
  std::chrono::milliseconds idle = std::chrono::minutes{3};
};

struct KeptFile {
  std::string media_type;
  std::string bytes;
};

struct TabSettings {
  std::int64_t width = 1280;
  std::int64_t height = 800;
  double device_scale = 1;
  /// The media features that do not have their default value.
  std::map<std::string, std::string> media;
  /// An empty locale or time zone means the browser's own.
  std::string locale;
  std::string time_zone;
  /// The origin that the page is served from, and the remote ones that the person has allowed. The
  /// tab can contact no other.
  std::string own_origin;
  std::set<std::string> allowed_origins;
  /// Lets the tab contact any origin, as an app may.
  bool allows_any_origin = false;
  /// If set, a still's every request is answered from here by its URL, and none is sent.
  std::function<std::optional<KeptFile>(std::string_view url)> kept_file;
};

/// A page with cookies and storage of its own, which are gone with it. Its dialogs are dismissed.
/// Use it from one thread at a time. Everything throws a Failure that names the cause, fit to show,
/// if the page hangs or crashes or the browser dies.
class Tab {
public:
  virtual ~Tab() = default;

  /// Returns once the page has loaded. A page that has been parsed, but whose loading never ends,
  /// is stopped after a few seconds and taken as it stands. Fails on an HTTP error.
  virtual void load(const std::string& url) = 0;

  /// Sends a command of the DevTools protocol, and returns its result.
  virtual json::Raw call(std::string_view method, const json::Raw& params = {"{}"}) = 0;

  /// `call` in two halves, with other calls in between. The first gives a call_id for the second.
  virtual std::int64_t begin_call(std::string_view method, const json::Raw& params) = 0;
  virtual json::Raw finish_call(std::int64_t call_id, std::string_view method) = 0;

  /// `listener` gets the parameters of each such event, on this thread, during later calls.
  virtual void listen(std::string method, std::function<void(const json::Raw&)> listener) = 0;

  /// Runs `expression` in the page, whatever the page's content policy. It must give a string, or a
  /// promise of one.
  virtual std::string evaluate(const std::string& expression) = 0;
};

} // namespace vi::browser
