#pragma once

#include "browser/process/chromium.hpp"
#include "providers/agreements.hpp"

namespace vi::service {

/// Tries each provider that is set up and agreed to, as the product uses it. Only fixed words, a
/// made-up picture and silence are sent.
std::vector<control::TrialStep> try_providers(const providers::Parts& parts,
                                              browser::Chromium& chromium,
                                              const providers::IsAbandoned& is_abandoned);

} // namespace vi::service
