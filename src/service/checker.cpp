#include "service/checker.hpp"

#include "check/observation.hpp"
#include "util/failure.hpp"

namespace vi::service {

struct Checker::State {};

Checker::Checker(browser::Chromium& /*chromium*/) {}
Checker::~Checker() = default;

check::Observation Checker::observe(const CheckJob& /*job*/) {
  throw util::unavailable("Checks are not built yet.");
}

std::optional<std::string> Checker::progress_of(const std::string& /*id*/) const {
  return std::nullopt;
}

} // namespace vi::service
