#include "check/runner/checks.hpp"

#include "check/model/report_text.hpp"
#include "check/runner/check_plan.hpp"
#include "check/runner/picture_files.hpp"
#include "check/runner/second_opinion.hpp"
#include "evidence/engine/current_evidence.hpp"
#include "evidence/model/conditions.hpp"
#include "providers/models/models.hpp"
#include "providers/summary.hpp"
#include "store/tables/annotations.hpp"
#include "store/tables/looks.hpp"
#include "util/crypto.hpp"
#include "util/system/log.hpp"
#include "util/text.hpp"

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

/// What an order is to look at, as an order of its own, in JSON.
std::string subject_of(const control::CheckOrder& order) {
  const auto& given = order.arguments;
  // Only an app's project depends on where the check was asked for.
  return json::encode(control::CheckOrder{{given.path, given.url, given.source_root},
                                          given.url ? order.working_directory
                                                    : decltype(order.working_directory)()});
}

std::string id_of_subject(const std::string& subject) {
  constexpr std::size_t digits = 12;
  return "art_" + util::sha256_hex(subject).substr(0, digits);
}

/// Puts what an earlier check looked at in place of its id.
void recall_subject(store::Store& store, control::CheckOrder& order) {
  auto& arguments = order.arguments;
  const auto id = std::exchange(arguments.artifact_id, std::nullopt);
  if (!id) {
    return;
  }
  auto transaction = store.begin();
  const auto subject = store::find_subject(transaction, *id);
  if (!subject) {
    throw util::not_found(
        fmt::format("No check that is still kept gave the `artifact_id` {}. Give `path` or `url`.",
                    util::quote(*id)));
  }
  const auto earlier = json::decode<control::CheckOrder>(*subject, "The earlier check");
  arguments.path = earlier.arguments.path;
  arguments.url = earlier.arguments.url;
  arguments.source_root =
      arguments.source_root ? arguments.source_root : earlier.arguments.source_root;
  order.working_directory = earlier.working_directory;
}

/// Adds the judge's use to the trace of the artifact's review, if it has one.
void record_judging(const CheckParts& parts, const CheckPlan& plan, const Report& report) {
  if (const auto& judge = report.judge; judge && judge->model && plan.session_id) {
    record_use(parts.providers, *plan.session_id,
               {protocol::Purpose::judge, *judge->model, util::join(judge->problems, " "),
                judge->usage, judge->elapsed_ms});
  }
}

/// Stores the look, and returns how it differs from the one before.
std::optional<Progress> keep_look(const CheckParts& parts, const std::string& id,
                                  const CheckJob& job, const Observation& seen,
                                  const std::string& subject) {
  auto kept = look_without_body(job, job.request, seen.mode);
  kept.id = id;
  kept.subject = subject;
  kept.subject_id = id_of_subject(subject);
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
Observation observe(Checker& checker, const CheckPlan& plan, SecondOpinion& second) {
  try {
    auto seen = checker.observe(second.widen(plan.job));
    second.take_own(seen);
    return seen;
  } catch (const util::Failure& failure) {
    throw util::Failure(failure.kind(), plan.name + ": " + failure.what());
  }
}

} // namespace

Report check_artifact(const CheckParts& parts, control::CheckOrder order,
                      IsAbandoned is_abandoned) {
  recall_subject(parts.storage.store, order);
  auto plan = plan_check(parts.service, order);
  auto& job = plan.job;
  job.is_abandoned = std::move(is_abandoned);
  SecondOpinion second(order, parts.providers.settings_file, &parts.storage.store,
                       job.is_abandoned);
  auto seen = observe(parts.checker, plan, second);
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
  const auto subject = subject_of(order);
  circumstances.progress = keep_look(parts, id, job, seen, subject);
  auto report = report_on(seen, job.request, std::move(circumstances));
  write_pictures(seen, order.screenshots.value_or(pictures_of(parts, id)), report);
  report.handoff.artifact_id = id_of_subject(subject);
  second.add_to(report);
  record_judging(parts, plan, report);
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
                   const control::CheckOrder& order, IsAbandoned is_abandoned) {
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
  SecondOpinion second(order, providers::settings_file_in(data), store ? &*store : nullptr,
                       std::move(is_abandoned));
  store.reset();
  const auto seen = observe(checker, plan, second);
  Circumstances circumstances{plan.name};
  for (const auto& annotation : on_checked_route(std::move(annotations), plan.job, seen)) {
    circumstances.annotations.push_back(question_of(annotation, false));
  }
  auto report = report_on(seen, plan.job.request, std::move(circumstances));
  if (order.screenshots) {
    write_pictures(seen, *order.screenshots, report);
  }
  second.add_to(report);
  return report;
}

} // namespace vi::check
