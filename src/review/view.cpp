#include "review/view.hpp"

#include "artifact/factory/kinds.hpp"
#include "review/evidence_view.hpp"
#include "review/ownership.hpp"
#include "store/delivery/page_calls.hpp"
#include "store/delivery/wakes.hpp"
#include "store/tables/annotations.hpp"
#include "store/tables/approvals.hpp"
#include "store/tables/evidence.hpp"
#include "store/tables/messages.hpp"

namespace vi::review {
namespace {

using protocol::AgentPosition;
using protocol::AgentView;

/// A living agent that has been silent for longer has probably ended its turn.
constexpr util::Timestamp k_working_for_ms = std::int64_t{5} * 60 * 1000;

protocol::AnnotationView view_of(store::Transaction& transaction,
                                 const annotation::Annotation& annotation) {
  protocol::AnnotationView view{.subject = annotation.subject,
                                .annotation_id = annotation.id,
                                .number = annotation.number,
                                .rank = annotation.rank,
                                .state = annotation.lifecycle.state(),
                                .discarded = annotation.lifecycle.is_discarded(),
                                .note = annotation.note,
                                .version = annotation.version,
                                .edit_id = annotation.last_edit.id,
                                .attachments = annotation.images,
                                .turn = annotation.turn,
                                .envelope_id = annotation.envelope_id,
                                .follows = annotation.follows,
                                .supersedes = annotation.supersedes,
                                .conflicts_with = annotation.conflicts_with,
                                .messages = store::messages_on(transaction, annotation.id),
                                .updated_at = annotation.updated_at};
  for (const auto& pointed : annotation.subject.targets) {
    const auto& id = pointed.target.target_id;
    if (const auto evidence = store::find_evidence(transaction, annotation.session_id, id)) {
      view.evidence.push_back(review::view_of(*evidence));
    }
  }
  return view;
}

} // namespace

AgentView view_agent(const ViewParts& parts, store::Transaction& transaction,
                     const store::Session& session) {
  // Fall back on the last agent, since reopening from a terminal clears an owner that has exited.
  const auto id =
      session.owner_id ? session.owner_id : store::last_agent_of(transaction, session.id);
  const auto owner = id ? store::find_agent(transaction, *id) : std::nullopt;
  AgentView view{.wake_sentence = std::string(control::k_wake_sentence)};
  if (!owner) {
    return view;
  }
  view.position = AgentPosition::away;
  view.name = owner->host_name;
  view.last_check_in_at = store::last_contact(transaction, session.id, owner->id);
  if (parts.connections.is_holding(owner->id, session.id)) {
    view.position = AgentPosition::holding;
  } else if (has_living_owner(parts.data, session)) {
    view.is_wakeable = parts.connections.has_waiter(owner->id);
    view.woken_at = store::unanswered_wake(transaction, session.id);
    if (util::now() - view.last_check_in_at.value_or(0) < k_working_for_ms) {
      view.position = AgentPosition::working;
    }
  }
  return view;
}

protocol::Update view_since(const ViewParts& parts, const std::string& session_id,
                            std::int64_t since) {
  const auto artifact = parts.artifacts.of(session_id);
  // With no tab connected the files may be unwatched, so a tab's first view reads them again.
  auto& watcher = artifact->watcher();
  const auto page = parts.connections.tabs(session_id) > 0 ? watcher.state() : watcher.refresh();
  const auto state = parts.evidence.latest(session_id, page.content);
  protocol::Update update;
  auto& view = update.session;
  view = {.session_id = session_id,
          .content = page.content,
          .problem = page.problem,
          .shell_port = parts.shell_port,
          .artifact_origin = artifact->served().origin,
          .entry_url = artifact->served().entry_url,
          .refused_assets = page.refused_assets};
  artifact->complete_view(view, page);

  auto transaction = parts.store.begin();
  const auto session = store::get_session(transaction, session_id);
  view.display_name = artifact::display_name_of(session);
  view.project = session.project;
  view.path = artifact::names_of(session).is_in_extension ? artifact::names_of(session).source_uri
                                                          : session.location.native();
  view.source_root = session.root.empty() ? "" : artifact::path_in_project(session, session.root);
  view.revision = page.revision.empty() ? session.revision : page.revision;
  view.route = artifact::names_of(session).home_route;
  view.agent = view_agent(parts, transaction, session);
  view.closed_count = store::count_closed(transaction, session_id);
  view.page_calls = store::asked_page_calls(transaction, session_id);
  if (session.interrupted_at) {
    view.interruption = {*session.interrupted_at, session.interruption_read_at};
  }
  view.evidence = review::view_of(state, store::side_effects_of(transaction, session_id));
  view.evidence->archive_origin = artifact->origin_of_archive("ARCHIVE");
  update.change = store::last_change(transaction, session_id);
  update.whole = since <= 0 || since > update.change;
  for (const auto& annotation : update.whole
                                    ? store::open_and_recently_closed(transaction, session_id)
                                    : store::changed_since(transaction, session_id, since)) {
    update.annotations.push_back(view_of(transaction, annotation));
  }
  return update;
}

} // namespace vi::review
