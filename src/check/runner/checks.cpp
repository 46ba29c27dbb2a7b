#include "check/runner/checks.hpp"

#include "check/model/report_text.hpp"
#include "check/runner/check_plan.hpp"
#include "check/runner/picture_files.hpp"
#include "evidence/engine/current_evidence.hpp"
#include "evidence/model/conditions.hpp"
#include "store/tables/annotations.hpp"
#include "store/tables/looks.hpp"
#include "util/crypto.hpp"
#include "util/system/log.hpp"

#include "annotation/requests.hpp"
#include "artifact/common/allowed_origins.hpp"
#include "artifact/factory/kinds.hpp"
#include "check/model/reporting.hpp"
#include <algorithm>
#include <fmt/core.h>

namespace vi::check {
namespace {

using annotation::Annotation;

constexpr std::chrono::seconds k_evidence_timeout{10};
/// After a longer pause, a check starts a new piece of work.
constexpr std::chrono::milliseconds k_longest_round = std::chrono::hours{1};

std::vector<Annotation> open_and_sent(store::Store& store, const CheckPlan& plan) {
  if (!plan.session_id) {
    return {};
  }
  auto transaction = store.begin();
  auto annotations = store::open_annotations(transaction, *plan.session_id);
  std::erase_if(annotations, [](const Annotation& each) { return each.lifecycle.is_unsent(); });
  return annotations;
}

/// Keeps the Annotations on the route that was asked for, or on the one that an app went on to.
std::vector<Annotation> on_checked_route(std::vector<Annotation> annotations, const CheckJob& job,
                                         const Observation& seen) {
  const auto shown = evidence::page_of(seen.route);
  const auto asked = job.route.empty() ? shown : evidence::page_of(job.route);
  std::erase_if(annotations, [&](const Annotation& each) {
    const auto page = evidence::page_of(each.subject.route);
    return page != shown && page != asked;
  });
  return annotations;
}

OpenAnnotation question_of(const Annotation& annotation, bool is_known_unchanged) {
  const auto& targets = annotation.subject.targets;
  return {annotation.id, annotation.number, annotation.note,
          targets.empty() ? "the page" : put_in_words(targets.front().description),
          is_known_unchanged};
}

/// What the person has asked for on the checked route and has yet to get.
Circumstances open_direction(const CheckParts& parts, const CheckPlan& plan,
                             const Observation& seen) {
  const auto annotations =
      on_checked_route(open_and_sent(parts.storage.store, plan), plan.job, seen);
  if (annotations.empty()) {
    return {};
  }
  evidence::CurrentEvidence current;
  try {
    current = parts.evidence.await(annotations.front().session_id, k_evidence_timeout, {});
  } catch (const util::Failure& failure) {
    // With no evidence no change is known, so each Annotation stays an open question.
    util::log::error(failure.what());
  }
  auto transaction = parts.storage.store.begin();
  Circumstances open;
  for (const auto& annotation : annotations) {
    for (const auto& request : evidence::requests_of(annotation, current)) {
      const bool is_unmet = request.status == annotation::RequestStatus::unmet;
      if (request.status != annotation::RequestStatus::met) {
        (is_unmet ? open.unmet_requests : open.unknown_requests)
            .push_back(fmt::format("[request/{}] Annotation {} ({}), at {:.0f} px wide: {}",
                                   json::name_of(request.status), annotation.number, annotation.id,
                                   annotation.subject.viewport.width, put_in_words(request)));
      }
    }
    const auto changed =
        evidence::has_changed(evidence::evidence_on(transaction, annotation, current));
    if (changed != true && !has_requests(annotation.subject)) {
      open.annotations.push_back(question_of(annotation, changed.has_value()));
    }
  }
  return open;
}

fs::path pictures_of(const CheckParts& parts, const std::string& look_id) {
  return parts.storage.pictures.folder() / "looks" / look_id;
}

store::KeptLook look_without_body(const CheckJob& job, const Request& request, Mode mode) {
  return {.artifact = artifact::names_of(job.session).key,
          .scope = scope_of(request, mode) + job.route,
          .at = util::now()};
}

/// A doubt if this check has no sweep and the last sweep found errors, which an agent would
/// otherwise take for fixed.
std::optional<std::string> doubt_on_last_sweep(const CheckParts& parts, const CheckJob& job,
                                               Mode mode) {
  if (sweeps(job.request, mode)) {
    return std::nullopt;
  }
  auto swept = job.request;
  swept.sweep = true;
  const auto now = look_without_body(job, swept, mode);
  auto transaction = parts.storage.store.begin();
  const auto last = store::last_look(transaction, now.artifact, now.scope);
  if (!last || now.at - last->at >= k_longest_round.count()) {
    return std::nullopt;
  }
  const auto is_between_viewports = [viewports = viewports_of(swept)](const auto& finding) {
    return finding.severity == Severity::error && finding.also_at.empty() &&
           std::ranges::count(viewports, finding.view.viewport.value_or(""), &Viewport::name) == 0;
  };
  const auto look = json::decode<Look>(last->body, "The last look");
  if (std::ranges::none_of(look.findings, is_between_viewports)) {
    return std::nullopt;
  }
  return "The last sweep found errors at widths that this check did not look at. Check again with "
         "the sweep.";
}

/// Stores the look, and returns how it differs from the one before.
std::optional<Progress> keep_look(const CheckParts& parts, const std::string& id,
                                  const CheckJob& job, const Observation& seen) {
  auto kept = look_without_body(job, job.request, seen.mode);
  kept.id = id;
  auto transaction = parts.storage.store.begin();
  std::optional<Progress> progress;
  if (const auto last = store::last_look(transaction, kept.artifact, kept.scope)) {
    progress = progress_since({json::decode<Look>(last->body, "The last look"),
                               kept.at - last->at < k_longest_round.count()},
                              seen, job.request);
  }
  kept.body = json::encode(look_of(seen, progress));
  const auto dropped = store::add_look(transaction, kept);
  transaction.commit();
  for (const auto& old : dropped) {
    std::error_code ignored;
    fs::remove_all(pictures_of(parts, old), ignored);
  }
  return progress;
}

/// Runs the check, and names the artifact in any failure, since a caller may be checking many.
Observation observe(Checker& checker, const CheckPlan& plan) {
  try {
    return checker.observe(plan.job);
  } catch (const util::Failure& failure) {
    throw util::Failure(failure.kind(), plan.name + ": " + failure.what());
  }
}

} // namespace

Report check_artifact(const CheckParts& parts, const control::CheckOrder& order,
                      IsAbandoned is_abandoned) {
  auto plan = plan_check(parts.service, order);
  auto& job = plan.job;
  job.is_abandoned = std::move(is_abandoned);
  auto seen = observe(parts.checker, plan);
  if (auto doubt = doubt_on_last_sweep(parts, job, seen.mode)) {
    seen.doubts.push_back(std::move(*doubt));
  }
  auto circumstances = open_direction(parts, plan, seen);
  // An abandoned look is not kept: nobody saw it, so it must not make the next seem stuck.
  if (job.is_abandoned()) {
    throw util::gone("The check was abandoned.");
  }
  const auto id = util::random_id("look");
  circumstances.artifact = plan.name;
  circumstances.progress = keep_look(parts, id, job, seen);
  auto report = report_on(seen, job.request, std::move(circumstances));
  write_pictures(seen, order.screenshots.value_or(pictures_of(parts, id)), report);
  return report;
}

control::ToolAnswer answer_check(const CheckParts& parts, const control::CheckOrder& order,
                                 IsAbandoned is_abandoned) {
  const auto report = check_artifact(parts, order, std::move(is_abandoned));
  const bool as_json = order.arguments.format == Format::json;
  if (order.arguments.handoff) {
    return {.text = as_json ? json::encode(report.handoff) : text_of(report.handoff)};
  }
  control::ToolAnswer answer{.text =
                                 as_json ? json::encode(report) : text_of(report, Reader::model)};
  for (const auto& image : report.images) {
    answer.pictures.push_back(image.path);
  }
  return answer;
}

Report check_session(const CheckParts& parts, const store::Session& session,
                     const std::string& route, IsAbandoned is_abandoned) {
  if (!route.starts_with('/')) {
    throw util::invalid("The route to check must start with a slash.");
  }
  auto job = job_for({});
  job.request.max_images = 0;
  job.session = session;
  job.route = route;
  job.identifies = true;
  job.is_abandoned = std::move(is_abandoned);
  auto transaction = parts.storage.store.begin();
  job.allowed_origins = artifact::allowed_origins(parts.service.port, transaction, session.project);
  transaction.commit();
  return report_on(parts.checker.observe(job), job.request, {session.location});
}

Report check_alone(Checker& checker, const control::DataDirectory& data, int service_port,
                   const control::CheckOrder& order) {
  std::optional<store::Store> store;
  if (std::error_code missing; fs::exists(data.store(), missing)) {
    store.emplace(data.store(), store::Connection::Mode::read_only);
  }
  auto plan = plan_check({store ? &*store : nullptr, service_port,
                          [service_port](int port) {
                            return port == service_port;
                          }},
                         order);
  auto annotations = store ? open_and_sent(*store, plan) : std::vector<Annotation>();
  store.reset();
  const auto seen = observe(checker, plan);
  Circumstances circumstances{plan.name};
  for (const auto& annotation : on_checked_route(std::move(annotations), plan.job, seen)) {
    circumstances.annotations.push_back(question_of(annotation, false));
  }
  auto report = report_on(seen, plan.job.request, std::move(circumstances));
  if (order.screenshots) {
    write_pictures(seen, *order.screenshots, report);
  }
  return report;
}

} // namespace vi::check
