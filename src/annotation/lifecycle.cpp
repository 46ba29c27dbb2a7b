#include "annotation/lifecycle.hpp"

#include "util/failure.hpp"
#include "util/json.hpp"

#include <fmt/core.h>

namespace vi::annotation {

bool Lifecycle::allows(Act act) const {
  switch (act) {
  case Act::queue:
  case Act::unqueue:
    return is_unsent() && !m_discarded;
  case Act::discard:
  case Act::restore:
    return is_unsent();
  case Act::send:
    return m_progress == State::queued && !m_discarded;
  case Act::approve:
  case Act::reject:
  case Act::make_obsolete:
  case Act::supersede:
    return !is_unsent() && !is_closed();
  case Act::undo:
    return is_closed() && m_verdict != State::superseded;
  }
  return false;
}

void Lifecycle::require(Act act) const {
  if (!allows(act)) {
    throw util::conflict(fmt::format("That Annotation is {} now, so nothing was changed.",
                                     m_discarded ? "discarded" : json::name_of(state())));
  }
}

void Lifecycle::apply(Act act) {
  require(act);
  switch (act) {
  case Act::queue:
    m_progress = State::queued;
    break;
  case Act::unqueue:
    m_progress = State::draft;
    break;
  case Act::discard:
  case Act::restore:
    m_discarded = act == Act::discard;
    break;
  case Act::send:
    m_progress = State::sent;
    break;
  case Act::approve:
    m_verdict = State::approved;
    break;
  case Act::reject:
    m_verdict = State::rejected;
    break;
  case Act::make_obsolete:
    m_verdict = State::obsolete;
    break;
  case Act::supersede:
    m_verdict = State::superseded;
    break;
  case Act::undo:
    m_verdict.reset();
    break;
  }
}

bool Lifecycle::apply(Receipt receipt) {
  const auto next = receipt == Receipt::deliver ? State::delivered : State::acknowledged;
  if (!is_pending() || m_progress >= next) {
    return false;
  }
  m_progress = next;
  return true;
}

} // namespace vi::annotation
