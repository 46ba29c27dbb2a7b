#include "delivery/check_in.hpp"

#include "briefing/briefing_inputs.hpp"
#include "briefing/check_in_result.hpp"
#include "delivery/intents.hpp"
#include "delivery/trace.hpp"
#include "review/access.hpp"
#include "review/ownership.hpp"
#include "store/database/attempt.hpp"
#include "store/delivery/resumptions.hpp"
#include "store/tables/annotations.hpp"
#include "store/tables/envelopes.hpp"
#include "util/at_exit.hpp"

#include "artifact/factory/kinds.hpp"
#include "delivery/replies.hpp"
#include "store/delivery/wakes.hpp"
#include "store/tables/messages.hpp"
#include "util/lists.hpp"
#include <algorithm>
#include <fmt/core.h>

namespace vi::delivery {
namespace {

using namespace std::chrono_literals;
using briefing::CheckInReason;
using briefing::CheckInResult;
using std::chrono::steady_clock;
using store::ContactKind;
using Heard = util::ChangeSignal::Listener::Heard;

// A cursor names the last envelope that it covers, so one from another store means nothing here.
constexpr std::string_view k_cursor_prefix = "after-";
constexpr std::string_view k_first_cursor = "start";

/// The wait for evidence follows a hold, and must still end before the host's time limit.
constexpr std::chrono::seconds k_evidence_timeout{8};
constexpr std::int64_t k_time_to_launch_ms = 10'000;

/// Reports a stop request or its withdrawal. A new request outranks direction, which can only have
/// been sent before it.
void report_interruption(store::Transaction& transaction, store::Session session,
                         CheckInResult& result) {
  if (!session.interrupted_at) {
    if (std::exchange(session.interruption_read_at, std::nullopt)) {
      result.is_stop_withdrawn = true;
      store::save_session(transaction, session);
    }
    return;
  }
  result.interruption = {util::format_time(*session.interrupted_at)};
  if (session.has_unread_interruption()) {
    result.reason = CheckInReason::interruption;
    session.interruption_read_at = util::now();
    store::save_session(transaction, session);
  }
}

void report_amendments(const briefing::BriefedEnvelope& envelope, CheckInResult& result) {
  for (const auto& annotation : envelope.annotations) {
    if (annotation.supersedes) {
      result.amendments.push_back({*annotation.supersedes, annotation.id});
    }
  }
}

/// The name has the time in it, so that a verdict that is undone and given again is news.
std::string name_of_verdict(const annotation::Annotation& annotation) {
  return fmt::format("{} {} {}", annotation.id, json::name_of(annotation.lifecycle.state()),
                     annotation.updated_at);
}

/// One envelope's part of a briefing of several.
std::string part_of(const briefing::Briefing& briefing, briefing::BriefedEnvelope envelope,
                    briefing::Detail detail) {
  std::erase_if(envelope.annotations,
                [&](const auto& annotation) { return !briefing.shown.contains(annotation.id); });
  return brief_pending({std::move(envelope)}, detail).text;
}

/// The paths of the pictures that belong to this envelope alone. A sheet may show other envelopes
/// too.
std::vector<std::string> paths_for(const briefing::BriefedEnvelope& envelope,
                                   std::vector<briefing::ListedPicture> pictures) {
  std::erase_if(pictures, [&](const briefing::ListedPicture& listed) {
    return std::ranges::count(envelope.annotations, listed.annotation_id.value_or(""),
                              &annotation::Annotation::id) == 0;
  });
  return briefing::attached_paths(pictures);
}

class CheckIn {
public:
  CheckIn(const Parts& parts, const control::CheckInRequest& request)
      : m_parts(parts), m_request(request),
        m_received(request.received.begin(), request.received.end()) {}

  /// Takes the session that the call names, and records the contact.
  void arrive() {
    auto transaction = m_parts.storage.store.begin();
    if (m_request.cursor && m_request.cursor->starts_with(k_cursor_prefix)) {
      const auto id = std::string_view(*m_request.cursor).substr(k_cursor_prefix.size());
      m_cursor = store::find_envelope(transaction, id);
    }
    const auto sessions = claim(transaction).owned;
    for (const auto& session : sessions) {
      review::record_contact(transaction, m_request.agent, ContactKind::check_in, session.id);
    }
    if (sessions.empty()) {
      review::record_contact(transaction, m_request.agent, ContactKind::check_in, std::nullopt);
    }
    m_can_store = !store::try_commit(transaction);
    m_has_arrived = m_can_store;
    m_parts.changes.notify();
  }

  /// Why the call should return now, if it should.
  std::optional<CheckInReason> look() {
    auto transaction = m_parts.storage.store.begin();
    const auto claims = claim(transaction);
    bool has_news = false;
    bool has_reply = false;
    bool is_resumed = false;
    std::int64_t open = 0;
    for (const auto& session : claims.owned) {
      for (const auto& envelope : pending(transaction, session)) {
        has_news = has_news || is_news(envelope);
      }
      has_reply = has_reply || has_new_reply(transaction, session.id, m_received);
      is_resumed = is_resumed || session.has_untold_withdrawal() ||
                   !store::resumptions_in(transaction, session.id).empty();
      const auto counts = store::count_open(transaction, session.id);
      open += counts.sent + counts.unsent;
      if (counts.sent > 0) {
        m_awaiting_verdicts.insert(session.id);
      }
    }
    for (const auto& id : claims.taken) {
      review::record_contact(transaction, m_request.agent, ContactKind::check_in, id);
    }
    // Notify only if the claim was stored, or this very call would be woken again and again.
    if (!store::try_commit(transaction)) {
      m_has_arrived = true;
      for (const auto& id : claims.taken) {
        m_parts.changes.notify(id);
      }
    }
    m_sessions = claims.owned;

    if (std::ranges::any_of(m_sessions, &store::Session::has_unread_interruption)) {
      return CheckInReason::interruption;
    }
    if (has_news) {
      return CheckInReason::direction;
    }
    if (has_reply) {
      return CheckInReason::reply;
    }
    if (is_resumed && m_can_store) {
      return CheckInReason::resumed;
    }
    if ((m_request.session_id || !m_sessions.empty()) &&
        std::ranges::all_of(m_sessions, &store::Session::has_ended)) {
      return CheckInReason::ended;
    }
    const auto had_open = [&](const auto& session) {
      return m_awaiting_verdicts.contains(session.id);
    };
    if (open == 0 && std::ranges::any_of(m_sessions, had_open)) {
      return CheckInReason::all_closed;
    }
    return std::nullopt;
  }

  control::ToolAnswer answer(CheckInReason reason) {
    // A request to stop waits for no evidence.
    const auto deadline =
        steady_clock::now() + (reason == CheckInReason::interruption ? 0s : k_evidence_timeout);
    for (const auto& session : m_sessions) {
      const auto left =
          std::chrono::ceil<std::chrono::milliseconds>(deadline - steady_clock::now());
      m_inputs[session.id] = briefing::gather_inputs(m_parts.storage, session.id,
                                                     m_parts.evidence.await(session.id, left, {}));
    }
    auto transaction = m_parts.storage.store.begin();
    const auto claims = claim(transaction);
    CheckInResult result{.reason = reason,
                         .has_session = !claims.owned.empty(),
                         .is_wakeable = m_parts.connections.has_waiter(m_request.agent.id)};
    const auto envelopes = gather(transaction, claims.owned, result);
    const bool as_briefing = m_request.format == control::Format::text;
    const auto briefing = as_briefing
                              ? brief_pending(envelopes, briefing::detail_for(m_request.max_images))
                              : briefing::Briefing();

    control::ToolAnswer answer;
    for (const auto& envelope : envelopes) {
      if (deliver(transaction, m_request.agent, envelope, as_briefing ? &briefing : nullptr)) {
        answer.given.push_back(envelope.envelope_id);
      }
      report_amendments(envelope, result);
    }
    std::ranges::move(
        deliver_replies(transaction, claims.owned, m_received, m_request.format, result),
        std::back_inserter(answer.given));
    // A reply may have come since the last call of `look`.
    if (result.reason > CheckInReason::reply &&
        !std::ranges::all_of(result.replies, &briefing::BriefedReply::repeat)) {
      result.reason = CheckInReason::reply;
    }
    for (const auto& session : claims.owned) {
      store::clear_wake(transaction, session.id);
      report_interruption(transaction, session, result);
      std::ranges::move(store::resumptions_in(transaction, session.id),
                        std::back_inserter(result.resumed));
      store::clear_resumptions(transaction, session.id);
    }
    report_standings(transaction, claims, result, answer.given);
    if (m_request.opening && m_request.session_id) {
      result.opened = opened(store::get_session(transaction, *m_request.session_id), reason);
    }
    report_problems(store::try_commit(transaction), !envelopes.empty(), result);
    result.pictures =
        briefing::list_pictures(m_parts.storage.pictures, envelopes,
                                as_briefing ? &briefing : nullptr, m_request.max_images);
    answer.pictures = briefing::attached_paths(result.pictures);
    answer.text = as_briefing ? briefing::as_text(result, briefing) : briefing::as_json(result);
    keep_result(m_parts.storage, m_request.agent.id, ContactKind::check_in, answer,
                given_in(answer, result, envelopes, briefing));
    m_parts.changes.notify();
    return answer;
  }

private:
  void take_named_session(store::Transaction& transaction) {
    review::record_agent(transaction, m_request.agent);
    if (m_request.session_id) {
      auto session = store::get_session(transaction, *m_request.session_id);
      if (!m_request.resumed || !review::has_living_owner(m_parts.data, session)) {
        session.owner_id = m_request.agent.id;
        store::save_session(transaction, session);
      }
    }
  }

  void report_problems(const std::optional<std::string>& trouble, bool has_direction,
                       CheckInResult& result) const {
    for (const auto& [session_id, inputs] : m_inputs) {
      const auto& current = inputs.evidence;
      std::ranges::copy(current.state.regressions, std::back_inserter(result.regressions));
      if (current.problem) {
        result.problems.push_back(*current.problem);
      }
      for (const auto& omission : has_direction ? current.omissions : std::vector<std::string>()) {
        if (!result.opened || !util::contains(result.opened->remarks, omission)) {
          result.problems.push_back(omission);
        }
      }
    }
    if (trouble) {
      result.problems.push_back(
          "Nothing can be stored just now, so the person cannot send and you cannot acknowledge. "
          "Tell them: " +
          *trouble);
    }
  }

  /// The sessions that this call is about.
  review::Claims claim(store::Transaction& transaction) {
    if (!m_has_arrived) {
      take_named_session(transaction);
    }
    return review::claim_sessions(m_parts.data, transaction, m_request.agent, m_request.session_id);
  }

  std::vector<Given> given_in(const control::ToolAnswer& answer, const CheckInResult& result,
                              const std::vector<briefing::BriefedEnvelope>& envelopes,
                              const briefing::Briefing& briefing) const {
    std::vector<Given> given;
    for (std::size_t at = 0; at < envelopes.size(); ++at) {
      const auto& envelope = envelopes[at];
      if (!util::contains(answer.given, envelope.envelope_id)) {
        continue;
      }
      given.push_back({envelope.session_id, envelope.envelope_id});
      if (m_sessions_spoken_of.size() > 1) {
        const auto& body = result.deliveries[at].envelope;
        given.back().own_part = {
            .text = m_request.format == control::Format::json
                        ? json::encode(body)
                        : part_of(briefing, envelope, briefing::detail_for(m_request.max_images)),
            .pictures = paths_for(envelope, result.pictures)};
      }
    }
    return given;
  }

  bool is_news(const store::PendingEnvelope& envelope) const {
    // While the store cannot be written, what this agent was given stays unread, and is no news.
    return (envelope.has_unread && m_can_store) || !m_received.contains(envelope.head.id);
  }

  /// The session's pending envelopes after the cursor, and all that no agent has read: the cursor
  /// may come from another session, or from a briefing that had no room.
  std::vector<store::PendingEnvelope> pending(store::Transaction& transaction,
                                              const store::Session& session) const {
    auto envelopes = store::pending_envelopes(transaction, session.id);
    std::erase_if(envelopes, [&](const store::PendingEnvelope& envelope) {
      return m_cursor && envelope.head.sequence <= m_cursor->sequence && !envelope.has_unread;
    });
    return envelopes;
  }

  /// Fills in the deliveries and the cursor.
  std::vector<briefing::BriefedEnvelope> gather(store::Transaction& transaction,
                                                const std::vector<store::Session>& sessions,
                                                CheckInResult& result) {
    std::vector<briefing::BriefedEnvelope> envelopes;
    auto last = m_cursor;
    for (const auto& session : sessions) {
      for (const auto& envelope : pending(transaction, session)) {
        const auto& head = envelope.head;
        const bool repeat = m_received.contains(head.id);
        envelopes.push_back(briefing::load_for_briefing(m_parts.storage, transaction, session.id,
                                                        m_inputs[session.id], head.id));
        envelopes.back().repeat = repeat;
        result.deliveries.push_back({session.id, head.id, head.intent, repeat});
        if (m_request.format == control::Format::json) {
          result.deliveries.back().envelope = store::body_of(transaction, head);
        }
        // The envelope may have been sent since the last call of `look`.
        if (is_news(envelope)) {
          result.reason = CheckInReason::direction;
        }
        if (!last || head.sequence > last->sequence) {
          last = head;
        }
      }
    }
    result.cursor = last ? std::string(k_cursor_prefix) + last->id : std::string(k_first_cursor);
    return envelopes;
  }

  briefing::AnnotationStanding standing_of(store::Transaction& transaction,
                                           const annotation::Annotation& annotation) {
    const auto envelope_id = annotation.envelope_id.value_or("");
    const auto state = annotation.lifecycle.state();
    briefing::AnnotationStanding standing{annotation.id, annotation.number, envelope_id, state,
                                          annotation.note};
    if (!annotation.lifecycle.is_closed()) {
      standing.evidence =
          evidence::evidence_on(transaction, annotation, m_inputs[annotation.session_id].evidence);
      standing.requests =
          evidence::requests_of(annotation, m_inputs[annotation.session_id].evidence);
      standing.was_read =
          state == annotation::State::acknowledged || m_received.contains(envelope_id);
      standing.awaits_answer = awaits_answer(store::messages_on(transaction, annotation.id));
    }
    standing.is_verdict_told = m_received.contains(name_of_verdict(annotation));
    return standing;
  }

  void report_standings(store::Transaction& transaction, const review::Claims& claims,
                        CheckInResult& result, std::vector<std::string>& given) {
    for (const auto& session : claims.owned) {
      const auto name = claims.owned.size() > 1 ? std::optional(artifact::display_name_of(session))
                                                : std::nullopt;
      for (const auto& annotation : store::open_and_recently_closed(transaction, session.id)) {
        if (annotation.envelope_id) {
          result.annotations.push_back(standing_of(transaction, annotation));
          result.annotations.back().display_name = name;
          m_sessions_spoken_of.insert(session.id);
        }
        if (annotation.lifecycle.is_closed()) {
          given.push_back(name_of_verdict(annotation));
        }
      }
      if (result.reason != CheckInReason::direction && result.reason != CheckInReason::immediate) {
        review::record_contact(transaction, m_request.agent, ContactKind::hold_end, session.id);
      }
    }
    for (const auto& session : claims.unattended) {
      if (review::has_pending_direction(transaction, session)) {
        result.unattended.push_back({session.id, artifact::display_name_of(session)});
        m_sessions_spoken_of.insert(session.id);
      }
    }
  }

  briefing::OpenedSession opened(const store::Session& session, CheckInReason reason) const {
    const auto& connections = m_parts.connections;
    // A browser that was launched, and has not connected in a whole hold, is not going to.
    const bool has_not_come = reason == CheckInReason::timeout &&
                              m_request.wait_ms >= k_time_to_launch_ms &&
                              connections.last_tab(session.id).empty();
    return {.session_id = session.id,
            .review_url = review::review_url(m_parts.shell_port, session),
            .reused = m_request.opening->reused,
            .artifact = artifact::identity_of(session),
            .remarks = m_request.opening->remarks,
            .needs_url = connections.tabs(session.id) == 0 &&
                         (!m_request.opening->is_shown || has_not_come)};
  }

  const Parts& m_parts;
  const control::CheckInRequest& m_request;
  const std::set<std::string> m_received;
  std::optional<store::EnvelopeHead> m_cursor;
  /// Whether the store could be written when the call began.
  bool m_can_store = true;
  /// Whether the store has recorded the claim. Until then each transaction claims anew.
  bool m_has_arrived = false;
  /// The agent's sessions, as of the last call of `look`.
  std::vector<store::Session> m_sessions;
  /// The briefing's inputs, by session.
  std::map<std::string, briefing::BriefingInputs> m_inputs;
  /// The sessions that have had a sent, open Annotation during this call.
  std::set<std::string> m_awaiting_verdicts;
  /// The sessions that the answer says anything of.
  std::set<std::string> m_sessions_spoken_of;
};

} // namespace

std::optional<control::ToolAnswer> check_in(const Parts& parts,
                                            const control::CheckInRequest& request, int peer) {
  const auto deadline = steady_clock::now() + std::chrono::milliseconds(request.wait_ms);
  CheckIn call(parts, request);
  call.arrive();
  const auto scope = request.session_id.value_or("");
  const util::ChangeSignal::Listener listener(parts.changes, scope);
  auto reason = call.look();
  if (reason || request.wait_ms <= 0) {
    return call.answer(
        reason.value_or(request.resumed ? CheckInReason::timeout : CheckInReason::immediate));
  }

  parts.connections.hold_began(request.agent.id, scope);
  parts.changes.notify(scope);
  const util::AtExit release([&] {
    parts.connections.hold_ended(request.agent.id, scope);
    parts.changes.notify(scope);
  });
  while (!reason) {
    const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - steady_clock::now());
    if (listener.wait(left, peer) == Heard::hang_up) {
      return std::nullopt;
    }
    reason = steady_clock::now() < deadline ? call.look() : CheckInReason::timeout;
  }
  return call.answer(*reason);
}

} // namespace vi::delivery
