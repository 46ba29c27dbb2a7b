#include "catch.hpp"
#include "evidence/model/trail.hpp"

namespace vi::evidence {
namespace {

Location at(Outcome outcome, std::int64_t node) {
  return {outcome, Anchor{.node = node}};
}

const Location k_deleted{Outcome::deleted};

TEST_CASE("A target that drifted out of recognition is recovered by its trail") {
  const auto location = reconcile(k_deleted, at(Outcome::matched, 4), {});
  CHECK(location.outcome == Outcome::recovered);
  CHECK(location.anchor.value_or(Anchor()).node == 4);
}

TEST_CASE("A trail is no stronger than its weakest step") {
  const Trail weak{.strength = Outcome::recovered};
  CHECK(reconcile(at(Outcome::recovered, 4), at(Outcome::matched, 4), weak).outcome ==
        Outcome::recovered);
  CHECK(reconcile(at(Outcome::matched, 4), at(Outcome::matched, 4), weak).outcome ==
        Outcome::matched);
}

TEST_CASE("Two ways that disagree are ambiguous, unless the person chose") {
  const auto direct = at(Outcome::matched, 4);
  const auto step = at(Outcome::matched, 7);
  const auto disputed = reconcile(direct, step, {});
  CHECK(disputed.outcome == Outcome::ambiguous);
  CHECK(disputed.candidates.size() == 2);
  CHECK(reconcile(direct, step, {.chosen = true}).anchor.value_or(Anchor()).node == 7);
}

TEST_CASE("After a deletion only strong evidence brings a target back") {
  const Trail broken{.broken = true};
  CHECK(reconcile(at(Outcome::recovered, 4), at(Outcome::recovered, 4), broken).outcome ==
        Outcome::ambiguous);
  CHECK(reconcile(at(Outcome::matched, 4), k_deleted, broken).outcome == Outcome::matched);
}

} // namespace
} // namespace vi::evidence
