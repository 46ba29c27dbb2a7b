#pragma once

#include "providers/settings.hpp"

namespace vi::providers {

/// Asks once, whatever the provider. A failure names the model and the cause, and is never retried,
/// since each try may be billed.
protocol::ChatReply ask(const Model& model, const protocol::Chat& chat, const Timeouts& timeouts);

/// What that usage costs in dollars, if every kind of token in it has a price.
std::optional<double> estimate_cost(const Settings& settings, const std::string& model,
                                    const protocol::Usage& usage);

} // namespace vi::providers
