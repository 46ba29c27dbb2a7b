#include "annotation/lifecycle.hpp"
#include "catch.hpp"

namespace vi::annotation {
namespace {

Lifecycle sent() {
  Lifecycle lifecycle;
  lifecycle.apply(Act::queue);
  lifecycle.apply(Act::send);
  return lifecycle;
}

TEST_CASE("Only a queued Annotation is sent, and only once") {
  Lifecycle lifecycle;
  CHECK_THROWS_WITH(lifecycle.apply(Act::send), ContainsSubstring("draft"));
  lifecycle.apply(Act::queue);
  lifecycle.apply(Act::discard);
  CHECK_THROWS_WITH(lifecycle.apply(Act::send), ContainsSubstring("discarded"));
  lifecycle.apply(Act::restore);
  lifecycle.apply(Act::send);
  for (const auto act : {Act::send, Act::queue, Act::unqueue, Act::discard, Act::undo}) {
    CHECK_FALSE(lifecycle.allows(act));
  }
}

TEST_CASE("An agent moves an Annotation forwards, and never closes it") {
  auto lifecycle = sent();
  CHECK(lifecycle.apply(Receipt::deliver));
  CHECK(lifecycle.is_pending());
  CHECK(lifecycle.apply(Receipt::acknowledge));
  CHECK_FALSE(lifecycle.apply(Receipt::deliver));
  CHECK(lifecycle.state() == State::acknowledged);
  CHECK_FALSE(lifecycle.is_pending());
  CHECK_FALSE(lifecycle.is_closed());
  CHECK_FALSE(Lifecycle().apply(Receipt::acknowledge));
}

TEST_CASE("Undoing a verdict returns to where the Annotation was") {
  const auto verdict = GENERATE(Act::approve, Act::reject, Act::make_obsolete);
  auto lifecycle = sent();
  lifecycle.apply(Receipt::deliver);
  lifecycle.apply(verdict);
  CHECK_FALSE(lifecycle.allows(Act::approve));
  CHECK_FALSE(lifecycle.apply(Receipt::acknowledge));
  lifecycle.apply(Act::undo);
  CHECK(lifecycle.state() == State::delivered);
}

} // namespace
} // namespace vi::annotation
