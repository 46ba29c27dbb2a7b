#include "service/commands.hpp"

#include "service/origins.hpp"
#include "service/provenance.hpp"
#include "service/sending.hpp"
#include "service/sessions.hpp"
#include "service/writing.hpp"
#include "store/annotations.hpp"
#include "util/text.hpp"

#include <fmt/core.h>

namespace vi::service {
namespace {

using annotation::Act;
using annotation::Annotation;

/// Applies one command inside its transaction.
class Applier {
public:
  Applier(const Context& context, store::Transaction& transaction, const store::Session& session,
          std::string key)
      : m_context(context), m_transaction(transaction), m_session(session), m_key(std::move(key)) {}

  store::CommandRecord operator()(const Write& write) {
    return {store_note(m_transaction, m_session.id, write)};
  }

  store::CommandRecord operator()(const PlainAct& plain) {
    act_on(plain.annotation_id, plain.act);
    return {};
  }

  store::CommandRecord operator()(const Send& send) {
    if (send_queued(m_transaction, m_session, send.annotation_ids, m_key)) {
      auto session = store::get_session(m_transaction, m_session.id);
      session.interrupted_at.reset();
      session.interruption_read_at.reset();
      store::save_session(m_transaction, session);
    }
    return {};
  }

  store::CommandRecord operator()(const Reorder& reorder) {
    reorder_queue(m_transaction, m_session.id, reorder.annotation_ids);
    return {};
  }

  store::CommandRecord operator()(const Amend& amend) {
    const auto amended = get(amend.annotation_id);
    amended.lifecycle.require(Act::supersede);
    Annotation successor{.id = unused_id(m_transaction, amend.successor_id),
                         .session_id = m_session.id,
                         .note = amended.note,
                         .subject = amended.subject,
                         .images = amended.images,
                         .supersedes = amended.id};
    store::save_annotation(m_transaction, successor);
    return {};
  }

  store::CommandRecord operator()(const DecideOrigins& decide) {
    decide_origins(m_context, m_transaction, m_session.project, decide.decisions);
    return {};
  }

  store::CommandRecord operator()(SessionAct act) {
    auto session = store::get_session(m_transaction, m_session.id);
    if (act == SessionAct::end) {
      session.capability.clear();
      session.gateway_token.clear();
      session.had_tab = false;
    } else if (act == SessionAct::withdraw_interruption) {
      session.interrupted_at.reset();
    } else if (!session.interrupted_at) {
      session.interrupted_at = util::now();
      session.interruption_read_at.reset();
    }
    store::save_session(m_transaction, session);
    return {};
  }

  store::CommandRecord operator()(const AnotherPass& pass) {
    const auto rejected = act_on(pass.annotation_id, Act::reject);
    Annotation successor{.id = unused_id(m_transaction, pass.successor_id),
                         .session_id = m_session.id,
                         .subject = rejected.subject,
                         .follows = rejected.id};
    store::save_annotation(m_transaction, successor);
    return {};
  }

  store::CommandRecord operator()(const Undo& undo) {
    act_on(undo.annotation_id, Act::undo);
    for (auto& successor : store::successors_of(m_transaction, undo.annotation_id)) {
      if (!successor.lifecycle.is_unsent()) {
        throw util::conflict(
            fmt::format("Another pass has been sent as Annotation {}, so this stays rejected.",
                        successor.number));
      }
      // A successor that has been written in is kept, as an Annotation in its own right.
      if (util::trim(successor.note).empty() && successor.images.empty()) {
        successor.lifecycle.apply(Act::discard);
      }
      successor.follows.reset();
      store::save_annotation(m_transaction, successor);
    }
    return {};
  }

private:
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

  const Context& m_context;
  store::Transaction& m_transaction;
  const store::Session& m_session;
  std::string m_key;
};

} // namespace

std::optional<std::string> apply_command(Context& context, const store::Session& session,
                                         Command command) {
  // Whatever reads files happens before the store is taken.
  auto current = session;
  if (auto* write = std::get_if<Write>(&command.action)) {
    check_limits(*write);
    if (write->subject) {
      establish_provenance(context, session, *write->subject);
    }
  } else if (std::holds_alternative<Send>(command.action)) {
    current.revision = current_revision(context, session);
  }

  auto transaction = context.store.begin();
  if (const auto earlier = store::find_command(transaction, session.id, command.key)) {
    return earlier->annotation_id;
  }
  const auto record =
      std::visit(Applier(context, transaction, current, command.key), command.action);
  store::record_command(transaction, session.id, command.key, record);
  transaction.commit();
  if (const auto* act = std::get_if<SessionAct>(&command.action); act && *act == SessionAct::end) {
    context.pages.withdraw(session.id);
  }
  const bool concerns_others = std::holds_alternative<DecideOrigins>(command.action);
  context.bell.ring(concerns_others ? "" : session.id);
  return record.annotation_id;
}

} // namespace vi::service
