#include "check/claims.hpp"

namespace vi::check {

std::vector<Sought> sought_by(const std::vector<std::string>& /*claims*/) {
  return {};
}

std::vector<GradedClaim> grade(const std::vector<std::string>& claims,
                               const std::vector<Answer>& /*answers*/) {
  std::vector<GradedClaim> graded;
  for (const auto& claim : claims) {
    graded.push_back({.text = claim, .evidence = "It was not measured."});
  }
  return graded;
}

} // namespace vi::check
