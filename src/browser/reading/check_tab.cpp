#include "browser/reading/check_tab.hpp"

#include "browser/process/devtools_tab.hpp"
#include "browser/reading/probe.hpp"
#include "browser/reading/screenshot.hpp"
#include "markup/app_address.hpp"
#include "util/crypto.hpp"
#include "util/text.hpp"

#include <fmt/core.h>

#include <utility>

namespace vi::browser {
namespace {

constexpr std::int64_t k_max_side = 16384;
constexpr double k_max_captured_pixels = 40e6;
constexpr std::size_t k_max_words_bytes = 500;
constexpr std::string_view k_set_metrics = "Emulation.setDeviceMetricsOverride";
constexpr int k_jpeg_quality = 80;

struct Size {
  std::int64_t width = 0;
  std::int64_t height = 0;
};

void describe(json::Object& object, Size& size) {
  object.field("width", size.width);
  object.field("height", size.height);
  const auto is_sane = [](std::int64_t side) {
    return side >= 1 && side <= k_max_side;
  };
  object.require(is_sane(size.width) && is_sane(size.height), "width",
                 "and `height` must be from 1 to 16384");
}

struct Capture {
  /// None means the viewport.
  std::optional<check::Rectangle> clip;
  double scale = 1;
};

void describe(json::Object& object, Capture& capture) {
  object.field("clip", capture.clip);
  object.field("scale", capture.scale);
  const auto clip = capture.clip.value_or(check::Rectangle());
  object.require(clip.width * clip.height * capture.scale * capture.scale <= k_max_captured_pixels,
                 "clip", "is more than the limit of 40 megapixels");
}

std::int64_t begin_jpeg(Tab& tab, const Capture& capture) {
  return begin_screenshot(
      tab, {.jpeg_quality = k_jpeg_quality, .clip = capture.clip, .scale = capture.scale});
}

/// Returns a PNG in base64.
std::string take_png(Tab& tab, const Capture& capture) {
  const auto call_id = begin_screenshot(tab, {.clip = capture.clip, .scale = capture.scale});
  return finish_screenshot(tab, call_id);
}

std::string sanitized(const std::string& words) {
  return util::one_line(util::shorten(words, k_max_words_bytes));
}

} // namespace

void describe(json::Object& object, PageFacts& survey) {
  object.field("hasCards", survey.has_cards);
  object.field("hasDeck", survey.has_deck);
  object.field("hasMeasuredItself", survey.has_measured_itself);
  object.field("route", survey.route);
  object.field("mayBeSignIn", survey.may_be_sign_in);
  object.field("picture", survey.picture);
}

/// One step that a task asks for. One of the fields is set.
struct CheckTab::Ask {
  std::optional<Size> resize;
  std::optional<Size> lay_out;
  std::optional<Capture> pixels;
  std::optional<Capture> picture;
  std::optional<bool> keep;
  std::optional<Capture> barcode;
  std::optional<std::string> progress;
  std::optional<std::string> refusal;
  std::optional<check::Seen> result;

  friend void describe(json::Object& object, Ask& ask) {
    object.field("resize", ask.resize);
    object.field("layOut", ask.lay_out);
    object.field("pixels", ask.pixels);
    object.field("picture", ask.picture);
    object.field("keep", ask.keep);
    object.field("barcode", ask.barcode);
    object.field("progress", ask.progress);
    object.field("refusal", ask.refusal);
    object.field("result", ask.result);
  }
};

CheckTab::CheckTab(Chromium& chromium, const TabSettings& settings)
    : m_settings(settings), m_tab(chromium.open(settings)) {
  prepare_each_document(*m_tab, Probe::check);
  if (settings.allows_any_origin) {
    m_app.emplace(*m_tab, markup::parse_app_address(settings.own_origin).origin);
  }
}

PageFacts CheckTab::load(const std::string& route, const check::Viewport& viewport) {
  resize(viewport.width, viewport.height);
  if (m_app) {
    // Drop the fragment first, since an address that differs only by its fragment loads nothing.
    m_tab->evaluate("location.hash && history.replaceState(null, '', '/?'), ''");
    m_app->load(route);
  } else {
    m_tab->load(m_settings.own_origin + route);
  }
  return ask_probe_for<PageFacts>(*m_tab, "arrive");
}

check::Seen CheckTab::run(const check::Task& task, const TaskHost& host) {
  auto step = ask_probe_for<Ask>(*m_tab, "start", json::encode(task));
  while (!step.result) {
    if (step.refusal) {
      throw util::invalid(sanitized(*step.refusal));
    }
    host.require_time();
    // The page is resumed without waiting for the browser's answer, which halves a sweep's waiting.
    const auto call_id =
        step.lay_out ? std::optional(begin_layout(step.lay_out->width, step.lay_out->height))
                     : std::nullopt;
    step = ask_probe_for<Ask>(*m_tab, "resume", serve(step, host));
    if (call_id) {
      m_tab->finish_call(*call_id, k_set_metrics);
    }
  }
  step.result->kind = task.kind;
  return std::move(*step.result);
}

void CheckTab::clear() {
  if (ask_probe_for<bool>(*m_tab, "forget")) {
    m_tab->load("about:blank");
  }
  m_tab->call("Storage.clearDataForOrigin", {fmt::format(R"({{"origin":{},"storageTypes":"all"}})",
                                                         json::encode(m_settings.own_origin))});
  m_tab->call("Page.resetNavigationHistory");
  const auto usual = check::viewports_of({}).front();
  resize(usual.width, usual.height);
}

bool CheckTab::answers() {
  try {
    m_tab->evaluate("''");
    return true;
  } catch (const util::Failure&) {
    return false;
  }
}

std::string CheckTab::serve(const Ask& ask, const TaskHost& host) {
  if (m_is_only_laid_out && (ask.pixels || ask.picture)) {
    resize(m_settings.width, m_settings.height);
  }
  if (ask.pixels) {
    return '"' + take_png(*m_tab, *ask.pixels) + '"';
  }
  if (ask.picture) {
    m_picture = begin_jpeg(*m_tab, *ask.picture);
  }
  if (ask.keep && m_picture) {
    const auto jpeg = finish_screenshot(*m_tab, *std::exchange(m_picture, std::nullopt));
    return std::to_string(host.keep_picture(util::from_base64(jpeg)));
  }
  if (ask.barcode) {
    const auto text = host.read_barcode(util::from_base64(take_png(*m_tab, *ask.barcode)));
    return text ? json::encode(*text) : "null";
  }
  if (ask.resize) {
    resize(ask.resize->width, ask.resize->height);
  } else if (ask.progress) {
    host.report(sanitized(*ask.progress));
  }
  return "null";
}

void CheckTab::resize(std::int64_t width, std::int64_t height) {
  if (m_is_only_laid_out || width != m_settings.width || height != m_settings.height) {
    m_is_only_laid_out = false;
    m_settings.width = width;
    m_settings.height = height;
    set_viewport(*m_tab, m_settings);
  }
}

std::int64_t CheckTab::begin_layout(std::int64_t width, std::int64_t height) {
  m_is_only_laid_out = true;
  m_settings.width = width;
  m_settings.height = height;
  return m_tab->begin_call(
      k_set_metrics,
      {fmt::format(R"({{"width":{0},"height":{1},"screenWidth":{0},"screenHeight":{1},)"
                   R"("deviceScaleFactor":{2},"mobile":false,"dontSetVisibleSize":true}})",
                   width, height, m_settings.device_scale)});
}

} // namespace vi::browser
