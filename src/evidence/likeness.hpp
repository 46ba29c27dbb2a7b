#pragma once

// One component draws the dialog of every book, and like panels take turns in one place. Only the
// words around a target say which of them is on show.

#include "evidence/tab_state.hpp"

namespace vi::evidence {

enum class Likeness { same, similar, other };

/// Of the state that `now` shows to the one that was pointed at. `outcome` is the target's.
Likeness likeness_of(const TabState& state, const resolution::Outline& still,
                     const resolution::Outline& now, const resolution::Mapping& mapping,
                     Outcome outcome);

} // namespace vi::evidence
