#include "service/sessions.hpp"

#include "gateway/media_type.hpp"
#include "service/origins.hpp"
#include "service/ownership.hpp"
#include "service/project.hpp"
#include "service/tabs.hpp"
#include "store/annotations.hpp"
#include "util/crypto.hpp"
#include "util/log.hpp"
#include "util/text.hpp"

#include <fmt/core.h>

namespace vi::service {
namespace {

constexpr std::size_t k_most_remarks_of_a_kind = 4;
constexpr std::size_t k_max_remark_bytes = 400;

store::Session new_session(const artifact::SavedPage& page, const fs::path& working_directory) {
  return {.id = util::random_id("ses"),
          .artifact_id = util::random_id("art"),
          .location = page.file,
          .root = page.root,
          .project = project_of(page.file.parent_path(), working_directory),
          .created_at = util::now()};
}

void hand_to_opener(const Context& context, store::Transaction& transaction,
                    store::Session& session, const client::OpenRequest& request) {
  if (request.capabilities) {
    session.embedded_ui = request.capabilities->embedded_ui;
    session.subscriptions = request.capabilities->subscriptions;
  }
  if (request.agent) {
    introduce(transaction, *request.agent);
    session.owner_id = request.agent->id;
  } else if (!has_living_owner(context, session)) {
    session.owner_id.reset();
  }
  store::save_session(transaction, session);
  if (request.agent) {
    record_contact(transaction, *request.agent, store::ContactKind::open, session.id);
  }
}

/// A route is relative to the root, so Annotations would otherwise lose their page.
void move_root(store::Transaction& transaction, store::Session& session, const fs::path& root) {
  for (auto& annotation : store::open_and_recently_closed(transaction, session.id)) {
    auto& route = annotation.subject.route;
    const auto path = route.substr(0, route.find_first_of("?#"));
    const auto file = fs::path(session.root.native() + util::percent_decode(path));
    if (util::is_within(root, file)) {
      route = artifact::route_of({file, root}) + route.substr(path.size());
      store::save_annotation(transaction, annotation);
    }
  }
  session.root = root;
}

std::vector<std::string> remarks_on_files(const artifact::SavedPage& page,
                                          const gateway::PageState& state) {
  std::vector<std::string> remarks;
  if (!gateway::is_html_file(page.file)) {
    remarks.push_back(fmt::format("{} is not named like an HTML file, but is shown as one.",
                                  util::quote(page.file.filename().native())));
  }
  for (const auto& asset : state.refused_assets) {
    if (remarks.size() == k_most_remarks_of_a_kind) {
      remarks.push_back(
          fmt::format("The review lists all {} refused assets.", state.refused_assets.size()));
      break;
    }
    const auto remark = fmt::format("Not served: {}. {} {}", util::quote(asset.reference),
                                    asset.reason, asset.remedy);
    remarks.push_back(util::one_line(util::shorten(remark, k_max_remark_bytes)));
  }
  return remarks;
}

std::vector<RemoteOrigin> origins_of(Context& context, const store::Session& session,
                                     const gateway::PageState& state) {
  auto transaction = context.store.begin();
  return remote_origins(context, transaction, session.project, state.remote_origins);
}

} // namespace

client::Opened open_session(Context& context, const client::OpenRequest& request) {
  const auto root = request.root.empty() ? std::nullopt : std::optional<fs::path>(request.root);
  const auto page = artifact::locate_saved_page(request.path, root);

  auto transaction = context.store.begin();
  const auto existing = store::find_session_at(transaction, page.file);
  auto session = existing ? *existing : new_session(page, request.working_directory);
  const bool has_new_root = root && session.root != page.root;
  if (has_new_root) {
    move_root(transaction, session, page.root);
  }
  const bool needs_secrets = session.has_ended();
  if (needs_secrets) {
    session.capability = util::random_secret();
    session.gateway_token = util::random_secret();
  }
  hand_to_opener(context, transaction, session, request);
  decide_origins(context, transaction, session.project, allowing_every_use(request.allow_origins));
  transaction.commit();
  util::log::info(fmt::format("Opened {} as {}", page.file.string(), session.id));

  if (has_new_root || needs_secrets) {
    context.pages.withdraw(session.id);
  }
  const auto served = context.pages.serve(session.id);
  const auto state = served.watcher->refresh();
  context.bell.ring(request.allow_origins.empty() ? session.id : "");

  auto remarks = remarks_on_files(page, state);
  const auto origins = origins_of(context, session, state);
  for (auto& remark : remarks_on_origins(origins, request.agent.has_value())) {
    remarks.push_back(std::move(remark));
  }
  return {.session_id = session.id,
          .review_url = review_url(context, session),
          .reused = existing.has_value(),
          .tab_connected = await_returning_tab(context, session),
          .last_tab = context.attendance.last_tab(session.id),
          .ports = {context.port, served.port},
          .remarks = std::move(remarks)};
}

store::Session authorize(Context& context, std::string_view session_id,
                         std::string_view capability) {
  auto transaction = context.store.begin();
  auto session = store::get_session(transaction, session_id);
  if (session.has_ended()) {
    throw util::gone("This session has been ended. Its Annotations are kept: open the artifact "
                     "again for a new URL.");
  }
  if (!util::secrets_match(capability, session.capability)) {
    throw util::forbidden("The capability is missing or wrong for this session. Use the whole URL "
                          "that `visual-intent open` prints, with the part after the #.");
  }
  return session;
}

std::string review_url(const Context& context, const store::Session& session) {
  return fmt::format("http://localhost:{}/review/{}#{}", context.port, session.id,
                     session.capability);
}

std::string current_revision(Context& context, const store::Session& session) {
  const auto state = context.pages.serve(session.id).watcher->refresh();
  return state.revision.empty() ? session.revision : state.revision;
}

annotation::ArtifactIdentity identity_of(const store::Session& session, std::string revision) {
  return {.id = session.artifact_id,
          .kind = session.kind,
          .revision = std::move(revision),
          .display_name = session.location.filename().string(),
          .source_uri = "file://" + util::percent_encode_path(session.location.native())};
}

std::vector<client::SessionSummary> summarize_sessions(store::Store& store) {
  auto transaction = store.begin();
  std::vector<client::SessionSummary> summaries;
  for (const auto& session : store::all_sessions(transaction)) {
    const auto open = store::count_open(transaction, session.id);
    summaries.push_back({.session_id = session.id,
                         .artifact = session.location,
                         .project = session.project,
                         .revision = session.revision,
                         .unsent = open.unsent,
                         .open = open.sent,
                         .closed = store::count_closed(transaction, session.id),
                         .capabilities = {session.embedded_ui, session.subscriptions}});
  }
  return summaries;
}

std::vector<client::SessionSummary> list_sessions(Context& context) {
  auto summaries = summarize_sessions(context.store);
  for (auto& summary : summaries) {
    summary.tabs = context.attendance.tabs(summary.session_id);
  }
  return summaries;
}

} // namespace vi::service
