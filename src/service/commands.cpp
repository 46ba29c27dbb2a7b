#include "service/commands.hpp"

#include "annotation/compose.hpp"
#include "service/provenance.hpp"
#include "service/sessions.hpp"
#include "service/writing.hpp"
#include "store/annotations.hpp"
#include "store/envelopes.hpp"
#include "util/crypto.hpp"
#include "util/text.hpp"

#include <fmt/core.h>

namespace vi::service {
namespace {

using annotation::Act;
using annotation::Annotation;

/// Applies one command inside its transaction.
class Applier {
public:
  Applier(store::Transaction& transaction, const store::Session& session, std::string key)
      : m_transaction(transaction), m_session(session), m_key(std::move(key)) {}

  store::CommandRecord operator()(const Write& write) {
    return {store_note(m_transaction, m_session.id, write)};
  }

  store::CommandRecord operator()(const PlainAct& plain) {
    act_on(plain.annotation_id, plain.act);
    return {};
  }

  store::CommandRecord operator()(const Send& send) {
    if (send.annotation_ids.size() > annotation::k_max_annotations_in_envelope) {
      throw util::too_large(fmt::format("One Send is limited to {} Annotations, and this has {}.",
                                        annotation::k_max_annotations_in_envelope,
                                        send.annotation_ids.size()));
    }
    std::vector<Annotation> queued;
    std::set<std::string> seen;
    for (const auto& id : send.annotation_ids) {
      auto found = find_in_session(m_transaction, m_session.id, id);
      if (found && found->lifecycle.allows(Act::send) && seen.insert(id).second) {
        queued.push_back(std::move(*found));
      }
    }
    if (!queued.empty()) {
      post(std::move(queued), annotation::Intent::next_pass);
    }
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
      if (util::trim(successor.note).empty()) {
        successor.lifecycle.apply(Act::discard);
      }
      successor.follows.reset();
      store::save_annotation(m_transaction, successor);
    }
    return {};
  }

private:
  Annotation act_on(const std::string& id, Act act) {
    auto found = find_in_session(m_transaction, m_session.id, id);
    if (!found) {
      throw util::not_found(fmt::format("This session has no Annotation {}.", util::quote(id)));
    }
    found->lifecycle.apply(act);
    store::save_annotation(m_transaction, *found);
    return std::move(*found);
  }

  void post(std::vector<Annotation> annotations, annotation::Intent intent) {
    const annotation::Postmark postmark{.envelope_id = util::random_id("env"),
                                        .artifact = identity_of(m_session, m_session.revision),
                                        .intent = intent,
                                        .idempotency_key = m_key,
                                        .time = util::format_time(util::now())};
    store::add_envelope(m_transaction, compose_envelope(postmark, annotations), m_session.id);
    std::int64_t position = 0;
    for (auto& annotation : annotations) {
      annotation.lifecycle.apply(Act::send);
      annotation.envelope_id = postmark.envelope_id;
      annotation.position = position++;
      store::save_annotation(m_transaction, annotation);
    }
  }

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
  const auto record = std::visit(Applier(transaction, current, command.key), command.action);
  store::record_command(transaction, session.id, command.key, record);
  transaction.commit();
  context.bell.ring(session.id);
  return record.annotation_id;
}

} // namespace vi::service
