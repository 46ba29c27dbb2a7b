#include "check/runner/check_run.hpp"

#include "check/model/gathering.hpp"
#include "check/runner/finding_pictures.hpp"
#include "image/barcode.hpp"
#include "util/text.hpp"
#include "util/url.hpp"

#include <fmt/core.h>

#include "artifact/files/saved_page.hpp"
#include "image/words.hpp"
#include <algorithm>

namespace vi::check {
namespace {

using namespace std::chrono_literals;
using std::chrono::steady_clock;

constexpr auto k_time_for_check = 60s;
/// The limit for a check with a sweep, which stops earlier by itself unless one step is very slow.
constexpr auto k_time_with_sweep = 120s;
constexpr std::size_t k_most_picture_bytes = std::size_t{200} << 20U;
constexpr std::size_t k_most_refusals = 5;
constexpr std::int64_t k_sweep_height = 900;

Mode mode_for(const Request& request, const browser::PageFacts& survey, document::Format format) {
  if (format == document::Format::image || format == document::Format::svg) {
    if (request.mode.value_or(Mode::picture) != Mode::picture || request.sweep == true ||
        !request.viewports.empty() || request.card_format || !request.slides.empty()) {
      throw util::invalid("This is a picture, which is checked at its own size. Give no mode, "
                          "viewport, sweep, card format or slides.");
    }
    return Mode::picture;
  }
  if (request.mode == Mode::picture) {
    throw util::invalid("Only an SVG file or an image is checked as a picture.");
  }
  if (request.mode) {
    return *request.mode;
  }
  if (request.card_format) {
    return Mode::cards;
  }
  if (!request.slides.empty() && !survey.has_deck) {
    throw util::invalid("Slides were asked for, but the page has no deck's stage. If it is a deck, "
                        "give the mode deck.");
  }
  if (survey.has_deck) {
    return Mode::deck;
  }
  return survey.has_cards ? Mode::cards : Mode::page;
}

/// Gives each finding the source that its stamp or its script names, if the file bears that out.
void establish_sources(std::vector<Seen>& seen, artifact::Artifact& artifact) {
  using annotation::Confidence;
  const auto& session = artifact.session();
  const auto check = artifact.stamp_check("");
  const auto source_of = [&](const Sighting& sighting) -> std::optional<Source> {
    if (const auto& script = sighting.resource; script && script->line) {
      const auto file = *script->line > 0 ? artifact.file_at(script->path) : std::nullopt;
      return file ? std::optional(Source{artifact::path_in_project(session, *file), *script->line,
                                         0, Confidence::exact})
                  : std::nullopt;
    }
    const auto checked =
        sighting.stamp && !session.root.empty() ? check({*sighting.stamp}) : std::nullopt;
    if (!checked || (checked->context && checked->context->doubt == annotation::Doubt::file_only)) {
      return std::nullopt;
    }
    const auto& place = checked->provenance;
    return Source{place.file, place.line, place.column,
                  checked->is_exact ? Confidence::exact : Confidence::inferred,
                  checked->context ? checked->context->used_at : std::nullopt};
  };
  for (auto& one : seen) {
    for (auto& sighting : one.sightings) {
      sighting.finding.source = source_of(sighting);
    }
  }
}

/// Lowers to `info` the findings on files that exist but lie outside the root, since the page is
/// not at fault.
void downgrade_refused_assets(std::vector<Seen>& seen, const artifact::PageState& state) {
  const auto name_of = [](std::string_view reference) {
    return fs::path(util::percent_decode(util::without_query(reference))).filename();
  };
  std::set<fs::path> names;
  for (const auto& asset : state.refused_assets) {
    names.insert(name_of(asset.reference));
    if (names.size() <= k_most_refusals) {
      seen.front().doubts.push_back(util::one_line(fmt::format(
          "Drawn without {}. {} {}", util::quote(asset.reference), asset.reason, asset.remedy)));
    }
  }
  for (auto& one : seen) {
    for (auto& sighting : one.sightings) {
      auto& finding = sighting.finding;
      const auto& resource = sighting.resource;
      if (finding.check == Code::broken_asset && resource &&
          names.contains(name_of(resource->path))) {
        finding.severity = Severity::info;
        finding.message =
            fmt::format("{} exists, but was not served.", util::quote(resource->path));
      }
    }
  }
}

/// A doubt if the app went on to another page. Going on from /docs to /en/docs/intro raises none,
/// since it shows what was asked for.
std::optional<std::string> doubt_on_redirect(const std::string& asked,
                                             const browser::PageFacts& survey) {
  const auto page_of = [](std::string_view route) {
    const auto hash_path = route.substr(std::min(route.find("#/"), route.size()));
    auto page = util::percent_decode(util::without_query(route)) + std::string(hash_path);
    while (page.ends_with('/') || page.ends_with('#')) {
      page.pop_back();
    }
    return page;
  };
  const auto meant = page_of(asked);
  const auto shown = page_of(survey.route);
  if (meant == shown || (!survey.may_be_sign_in && shown.find(meant) != std::string::npos)) {
    return std::nullopt;
  }
  return fmt::format("The app went on from {} to {}{}, and that is what was checked. The headless "
                     "browser is never signed in.",
                     util::quote(asked), util::quote(survey.route),
                     survey.may_be_sign_in ? ", which seems to be a sign-in page" : "");
}

class Run {
public:
  Run(CheckHost& host, const CheckJob& job, const std::function<void(const std::string&)>& report)
      : m_host(host), m_job(job), m_request(job.request),
        m_task_host{.require_time = [this] { require_time(); },
                    .report = report,
                    .keep_picture = [this](std::string jpeg) { return keep(std::move(jpeg)); },
                    .read_barcode = image::read_qr_code} {}

  Observation observe() {
    m_task_host.report("Loading");
    const auto survey = m_host.load(viewports_of(m_request).front());
    const auto mode = mode_for(m_request, survey, m_host.artifact().format());
    if (mode == Mode::page) {
      check_page(survey);
    } else if (mode == Mode::picture) {
      check_picture(survey);
    } else if (m_request.sweep == true || !m_request.viewports.empty()) {
      throw util::invalid(fmt::format("{} for pages, and this one has {}. Give the mode page to "
                                      "check it as one all the same.",
                                      m_request.sweep == true ? "A sweep is" : "Viewports are",
                                      mode == Mode::deck ? "a deck's stage" : "cards"));
    } else {
      auto task = task_of(mode == Mode::cards ? TaskKind::cards : TaskKind::deck);
      task.formats = card_formats();
      perform(task);
    }
    if (auto doubt =
            m_host.artifact().is_live() ? doubt_on_redirect(m_job.route, survey) : std::nullopt) {
      m_seen.front().doubts.push_back(std::move(*doubt));
    }
    auto observation = conclude(mode);
    observation.route = survey.route;
    return observation;
  }

private:
  Task task_of(TaskKind kind) const {
    return {.kind = kind,
            .sought = sought_by(m_request.expect),
            .max_images = pictures_to_take(),
            .card_format = m_request.card_format,
            .slides = m_request.slides,
            .time_left_ms = time_left_for_sweep().count(),
            .identifies = m_job.identifies};
  }

  std::int64_t pictures_to_take() const {
    return std::max(m_request.max_images, m_job.plain_pictures);
  }

  std::chrono::milliseconds time_left_for_sweep() const {
    return std::chrono::floor<std::chrono::milliseconds>(m_job.sweep_deadline -
                                                         steady_clock::now());
  }

  void check_page(const browser::PageFacts& survey) {
    const auto viewports = viewports_of(m_request);
    const auto count = std::ssize(viewports);
    const auto spare = std::max<std::int64_t>(0, pictures_to_take() - count);
    for (const auto& viewport : viewports) {
      m_task_host.report("Checking " + viewport.name);
      if (survey.has_measured_itself && !m_seen.empty()) {
        load(viewport);
      }
      auto task = task_of(TaskKind::viewport);
      task.viewport = viewport;
      // The last viewport gets whatever pictures the others have left.
      const bool is_last = &viewport == &viewports.back();
      const auto left = pictures_to_take() - std::ssize(m_jpegs) - 1;
      task.further_screens = is_last ? left : spare / count;
      perform(task);
    }
    if (sweeps(m_request, Mode::page)) {
      sweep(survey);
    }
  }

  void check_picture(const browser::PageFacts& survey) {
    m_task_host.report("Checking the picture");
    auto task = task_of(TaskKind::viewport);
    task.viewport = survey.picture.value_or(viewports_of(m_request).front());
    task.further_screens = std::max<std::int64_t>(0, pictures_to_take() - 1);
    perform(task);
    auto& seen = m_seen.back();
    for (auto& answer : seen.answers) {
      answer.view.viewport = "the picture";
    }
    const bool is_image = m_host.artifact().format() == document::Format::image;
    bool is_damaged = false;
    for (auto& sighting : seen.sightings) {
      // The page's only `img` shows the file itself.
      if (auto& finding = sighting.finding;
          finding.check == Code::broken_asset && finding.selector == "img") {
        is_damaged = true;
        finding.severity = Severity::error;
        finding.message = is_image ? "The image cannot be read."
                                   : "The file is not well-formed XML, so a browser will not show "
                                     "it. Look for a bare & or <, or a tag that is not closed.";
      }
    }
    if (!is_image) {
      return;
    }
    seen.doubts.emplace_back("An image has no layout to measure, so judge it from the picture.");
    if (!task.sought.empty()) {
      const auto words =
          is_damaged ? std::optional<std::string>("")
                     : image::read_words(artifact::read_page(m_host.artifact().session().location));
      for (auto& answer : seen.answers) {
        answer.presences = presences_in_image(task.sought, words);
      }
    }
  }

  void sweep(const browser::PageFacts& survey) {
    if (time_left_for_sweep() <= 0ms) {
      m_seen.push_back({.kind = TaskKind::sweep,
                        .doubts = {"The viewports took all the time, so no sweep was made."},
                        .is_inconclusive = true});
      return;
    }
    m_limit = k_time_with_sweep;
    if (survey.has_measured_itself) {
      load({.width = k_narrowest_swept, .height = k_sweep_height});
    }
    perform(task_of(TaskKind::sweep));
  }

  void load(const Viewport& viewport) {
    require_time();
    m_host.load(viewport);
  }

  void perform(const Task& task) {
    require_time();
    m_seen.push_back(m_host.tab().run(task, m_task_host));
  }

  Observation conclude(Mode mode) {
    const auto state = m_host.artifact().watcher().state();
    establish_sources(m_seen, m_host.artifact());
    downgrade_refused_assets(m_seen, state);
    std::set<std::string> blocked;
    for (const auto& seen : m_seen) {
      blocked.insert(seen.blocked_origins.begin(), seen.blocked_origins.end());
    }
    const auto count = m_seen.front().count;
    const auto swept_to = m_seen.back().swept_to;
    const bool is_inconclusive = std::ranges::any_of(m_seen, &Seen::is_inconclusive);
    auto gathered = gather(std::move(m_seen));
    Observation observation{.mode = mode,
                            .findings = std::move(gathered.findings),
                            .claims = grade(m_request.expect, gathered.answers),
                            .doubts = std::move(gathered.doubts),
                            .blocked_origins = {blocked.begin(), blocked.end()},
                            .count = count,
                            .revision = state.revision,
                            .swept_to = swept_to,
                            .is_inconclusive = is_inconclusive};
    add_pictures(observation, gathered.shots, m_jpegs,
                 static_cast<std::size_t>(m_request.max_images));
    add_plain_pictures(observation, gathered.shots, m_jpegs,
                       static_cast<std::size_t>(m_job.plain_pictures));
    return observation;
  }

  void require_time() const {
    if (m_job.is_abandoned()) {
      throw util::unavailable("The check was cancelled.");
    }
    if (steady_clock::now() - m_started > m_limit) {
      throw util::unavailable(fmt::format("The check reached its limit of {} seconds. Check fewer "
                                          "viewports or slides at a time.",
                                          m_limit.count()));
    }
  }

  std::int64_t keep(std::string jpeg) {
    m_picture_bytes += jpeg.size();
    if (m_picture_bytes > k_most_picture_bytes) {
      throw util::too_large("The check's pictures reached their limit of 200 MB.");
    }
    m_jpegs.push_back(std::move(jpeg));
    return std::ssize(m_jpegs) - 1;
  }

  CheckHost& m_host;
  const CheckJob& m_job;
  const Request& m_request;
  steady_clock::time_point m_started = steady_clock::now();
  std::chrono::seconds m_limit = k_time_for_check;
  browser::TaskHost m_task_host;
  std::vector<Seen> m_seen;
  std::vector<std::string> m_jpegs;
  std::size_t m_picture_bytes = 0;
};

} // namespace

Observation run_check(CheckHost& host, const CheckJob& job,
                      const std::function<void(const std::string&)>& report) {
  return Run(host, job, report).observe();
}

} // namespace vi::check
