#include "review/commands.hpp"

#include "artifact/common/allowed_origins.hpp"
#include "evidence/engine/approval_watch.hpp"
#include "evidence/engine/current_evidence.hpp"
#include "review/sending.hpp"
#include "review/turns.hpp"
#include "review/writing.hpp"
#include "store/delivery/resumptions.hpp"
#include "store/tables/annotations.hpp"
#include "store/tables/approvals.hpp"
#include "store/tables/evidence.hpp"
#include "util/text.hpp"

#include <fmt/core.h>

#include "annotation/requests.hpp"
#include "store/delivery/wakes.hpp"
#include "store/tables/messages.hpp"
#include <algorithm>

namespace vi::review {
namespace {

using annotation::Act;
using annotation::Annotation;
using protocol::Command;
using protocol::Write;

/// How long the card of another pass or an amendment waits for its targets to be found again.
constexpr std::chrono::seconds k_renewal_timeout{3};

/// Applies one command inside its transaction.
class Applier {
public:
  Applier(store::Transaction& transaction, store::Session session, int shell_port, std::string key,
          evidence::CurrentEvidence current)
      : m_transaction(transaction), m_session(std::move(session)), m_shell_port(shell_port),
        m_key(std::move(key)), m_current(std::move(current)) {}

  store::CommandRecord operator()(const Write& write) {
    return {store_note(m_transaction, m_session.id, write)};
  }

  store::CommandRecord operator()(const protocol::Discard& command) {
    act_on(command.annotation_id, Act::discard);
    return {};
  }

  store::CommandRecord operator()(const protocol::Restore& command) {
    act_on(command.annotation_id, Act::restore);
    return {};
  }

  store::CommandRecord operator()(const protocol::MakeObsolete& command) {
    act_on(command.annotation_id, Act::make_obsolete);
    return {};
  }

  store::CommandRecord operator()(const protocol::Approve& approve) {
    evidence::watch_approval(m_transaction, act_on(approve.annotation_id, Act::approve),
                             m_session.revision, true);
    return {};
  }

  store::CommandRecord operator()(const protocol::ApproveAll& all) {
    for (const auto& id : all.annotation_ids) {
      if (get(id).lifecycle.allows(Act::approve)) {
        (*this)(protocol::Approve{id});
      }
    }
    return {};
  }

  store::CommandRecord operator()(const protocol::UndoApprovals& all) {
    for (const auto& id : all.annotation_ids) {
      if (get(id).lifecycle.state() == annotation::State::approved) {
        (*this)(protocol::Undo{id});
      }
    }
    return {};
  }

  store::CommandRecord operator()(const protocol::Reply& reply) {
    if (get(reply.annotation_id).lifecycle.is_unsent()) {
      throw util::conflict("That Annotation has not been sent, so edit its note instead.");
    }
    if (util::trim(reply.text).empty()) {
      throw util::invalid("A reply needs some words.");
    }
    if (util::count_characters(reply.text) > annotation::k_max_note_characters) {
      throw util::too_large("A reply is limited to 20,000 characters.");
    }
    store::add_message(m_transaction, reply.annotation_id,
                       {.by = store::Author::person,
                        .text = reply.text,
                        .at = util::now(),
                        .option = reply.option,
                        .state = annotation::State::sent});
    store::touch_annotation(m_transaction, m_session.id, reply.annotation_id);
    return {};
  }

  store::CommandRecord operator()(const protocol::AcceptRegression& accept) {
    evidence::watch_approval(m_transaction, get(accept.annotation_id), m_session.revision, false);
    return {};
  }

  store::CommandRecord operator()(const protocol::SeeSideEffects& see) {
    using Notice = evidence::SideEffect::Notice;
    for (auto& effects : store::side_effects_of(m_transaction, m_session.id)) {
      for (auto& entry : effects.entries) {
        if (std::ranges::count(see.keys, entry.key) > 0) {
          entry.notice = std::max(entry.notice, see.dismisses ? Notice::dismissed : Notice::seen);
        }
      }
      store::save_side_effects(m_transaction, m_session.id, effects);
    }
    return {};
  }

  store::CommandRecord operator()(const protocol::Send& send) {
    if (send_queued(m_transaction, m_session, send.annotation_ids, m_key)) {
      m_session.interrupted_at.reset();
      m_session.interruption_read_at.reset();
      save_session();
    }
    return {};
  }

  store::CommandRecord operator()(const protocol::Reorder& reorder) {
    reorder_queue(m_transaction, m_session.id, reorder.annotation_ids);
    return {};
  }

  store::CommandRecord operator()(const protocol::Amend& amend) {
    const auto amended = get(amend.annotation_id);
    amended.lifecycle.require(Act::supersede);
    Annotation successor{.id = unused_id(m_transaction, amend.successor_id),
                         .session_id = m_session.id,
                         .note = amended.note,
                         .subject = evidence::renew_subject(m_transaction, amended, m_current),
                         .images = amended.images,
                         .turn = amended.turn,
                         .supersedes = amended.id};
    store::save_annotation(m_transaction, successor);
    return {};
  }

  store::CommandRecord operator()(const protocol::DecideOrigins& decide) {
    artifact::decide_origins(m_shell_port, m_transaction, m_session.project, decide.decisions);
    return {};
  }

  store::CommandRecord operator()(protocol::Interrupt /*command*/) {
    if (!m_session.interrupted_at) {
      m_session.interrupted_at = util::now();
      m_session.interruption_read_at.reset();
    }
    return save_session();
  }

  store::CommandRecord operator()(protocol::WithdrawInterruption /*command*/) {
    m_session.interrupted_at.reset();
    return save_session();
  }

  store::CommandRecord operator()(protocol::End /*command*/) {
    m_session.capability.clear();
    m_session.gateway_token.clear();
    m_session.had_tab = false;
    return save_session();
  }

  store::CommandRecord operator()(const protocol::AnotherPass& pass) {
    const auto rejected = act_on(pass.annotation_id, Act::reject);
    Annotation successor{.id = unused_id(m_transaction, pass.successor_id),
                         .session_id = m_session.id,
                         .subject = evidence::renew_subject(m_transaction, rejected, m_current),
                         .follows = rejected.id};
    store::save_annotation(m_transaction, successor);
    return {};
  }

  store::CommandRecord operator()(const protocol::ChooseTarget& choice) {
    const auto is_named = [&](const annotation::PointedTarget& pointed) {
      return pointed.target.target_id == choice.target_id;
    };
    if (std::ranges::none_of(get(choice.annotation_id).subject.targets, is_named)) {
      throw util::not_found("That Annotation has no target " + util::quote(choice.target_id) + ".");
    }
    if (choice.revision != m_session.revision) {
      throw util::conflict("The artifact changed as you chose, so choose again.");
    }
    store::set_choice(m_transaction, m_session.id, choice.target_id,
                      {choice.target, choice.revision});
    return {};
  }

  store::CommandRecord operator()(const protocol::Undo& undo) {
    if (act_on(undo.annotation_id, Act::undo).lifecycle.state() != annotation::State::sent) {
      store::add_resumption(m_transaction, m_session.id, undo.annotation_id);
    }
    for (auto& successor : store::successors_of(m_transaction, undo.annotation_id)) {
      if (!successor.lifecycle.is_unsent()) {
        throw util::conflict(
            fmt::format("Another pass has been sent as Annotation {}, so this stays rejected.",
                        successor.number));
      }
      // A successor that has been written in is kept, as an Annotation in its own right.
      if (util::trim(successor.note).empty() && successor.images.empty() &&
          (!successor.turn || annotation::is_empty(*successor.turn))) {
        successor.lifecycle.apply(Act::discard);
      }
      successor.follows.reset();
      store::save_annotation(m_transaction, successor);
    }
    return {};
  }

private:
  store::CommandRecord save_session() {
    store::save_session(m_transaction, m_session);
    return {};
  }

  Annotation get(const std::string& id) {
    auto found = find_in_session(m_transaction, m_session.id, id);
    if (!found) {
      throw util::not_found(fmt::format("This session has no Annotation {}.", util::quote(id)));
    }
    return std::move(*found);
  }

  Annotation act_on(const std::string& id, Act act) {
    auto annotation = get(id);
    annotation.lifecycle.apply(act);
    store::save_annotation(m_transaction, annotation);
    return annotation;
  }

  store::Transaction& m_transaction;
  store::Session m_session;
  int m_shell_port;
  std::string m_key;
  evidence::CurrentEvidence m_current;
};

template <class... Actions>
bool is_one_of(const Command& command) {
  return (std::holds_alternative<Actions>(command.action) || ...);
}

/// The revision that the written Annotation's targets were taken from.
std::string revision_of(store::Store& store, const store::Session& session, const Write& write) {
  if (write.subject) {
    return write.subject->revision;
  }
  auto transaction = store.begin();
  const auto meant = find_in_session(transaction, session.id, write.annotation_id);
  return meant ? meant->subject.revision : session.revision;
}

/// False for most writes, since they are keystrokes, which need no new evidence.
bool may_need_evidence(store::Transaction& transaction, const std::string& session_id,
                       const Command& command) {
  const auto* write = std::get_if<Write>(&command.action);
  const auto is_new = [&](const annotation::PointedTarget& pointed) {
    return !store::find_evidence(transaction, session_id, pointed.target.target_id);
  };
  return write == nullptr || write->queue ||
         (write->subject && std::ranges::any_of(write->subject->targets, is_new));
}

} // namespace

std::optional<std::string> apply_command(const CommandParts& parts, const Client& client,
                                         Command command) {
  client.require(std::visit([](const auto& action) { return action.k_scope; }, command.action));
  const auto& id = client.session.id;

  // Whatever reads files happens before the store is locked.
  std::optional<std::string> revision;
  evidence::CurrentEvidence current;
  if (auto* write = std::get_if<Write>(&command.action)) {
    check_limits(*write);
    if (write->subject) {
      check_requests(*write->subject);
      parts.artifacts.of(id)->establish_provenance(*write->subject);
    }
    if (write->turn) {
      complete_turn(parts.storage, *parts.artifacts.of(id),
                    revision_of(parts.storage.store, client.session, *write), *write->turn);
    }
  } else if (is_one_of<protocol::Send, protocol::ChooseTarget>(command)) {
    revision = parts.artifacts.of(id)->current_revision();
  } else if (is_one_of<protocol::AcceptRegression, protocol::Approve, protocol::ApproveAll>(
                 command)) {
    // The person has not seen, and so does not approve, an edit that has not been noticed yet.
    if (auto known = parts.artifacts.of(id)->watcher().state(); !known.revision.empty()) {
      revision = std::move(known.revision);
    }
  } else if (is_one_of<protocol::AnotherPass, protocol::Amend>(command)) {
    current = parts.evidence.await(id, k_renewal_timeout, {});
  }

  auto transaction = parts.storage.store.begin();
  if (const auto earlier = store::find_command(transaction, id, command.key)) {
    return earlier->annotation_id;
  }
  auto session = store::get_session(transaction, id);
  session.revision = revision.value_or(session.revision);
  const auto record = std::visit(
      Applier(transaction, std::move(session), parts.shell_port, command.key, std::move(current)),
      command.action);
  store::record_command(transaction, id, command.key, record);
  if (is_one_of<protocol::Send, protocol::Reply, protocol::WithdrawInterruption, protocol::Undo,
                protocol::UndoApprovals>(command)) {
    store::make_wake_due(transaction, id);
  }
  const bool needs_pass = may_need_evidence(transaction, id, command);
  transaction.commit();

  if (needs_pass) {
    parts.evidence.request(id, {});
  }
  if (is_one_of<protocol::End>(command)) {
    parts.artifacts.withdraw(id);
  }
  // A decision on origins holds for the project's other sessions too.
  parts.changes.notify(is_one_of<protocol::DecideOrigins>(command) ? "" : id);
  return record.annotation_id;
}

} // namespace vi::review
