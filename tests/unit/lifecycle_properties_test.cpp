#include "annotation/lifecycle.hpp"
#include "dice.hpp"
#include "util/failure.hpp"

#include <map>
#include <set>

namespace vi::annotation {
namespace {

constexpr std::array k_act_names{"queue",   "unqueue", "discard",  "restore",   "send",
                                 "approve", "reject",  "obsolete", "supersede", "undo"};
const std::map<Act, State> k_verdicts{{Act::approve, State::approved},
                                      {Act::reject, State::rejected},
                                      {Act::make_obsolete, State::obsolete},
                                      {Act::supersede, State::superseded}};

bool is_same(const Lifecycle& one, const Lifecycle& other) {
  return one.progress() == other.progress() && one.verdict() == other.verdict() &&
         one.is_discarded() == other.is_discarded();
}

/// One Annotation, and what an onlooker remembers of it. Each step checks the rules against that.
class Life {
public:
  void step(Dice& dice) {
    const auto before = m_now;
    const auto event = dice.below(k_act_names.size() + 2);
    const bool is_act = event < k_act_names.size();
    const bool delivers = event == k_act_names.size();
    m_story += ' ';
    m_story += is_act ? k_act_names.at(event) : (delivers ? "deliver" : "acknowledge");
    CAPTURE(m_story);
    if (is_act) {
      act(static_cast<Act>(event), before);
    } else {
      receive(delivers ? Receipt::deliver : Receipt::acknowledge, before);
    }
    REQUIRE((before.is_unsent() || m_now.progress() >= before.progress()));
    REQUIRE((before.state() != State::superseded || is_same(before, m_now)));
    check_state();
  }

  State state() const {
    return m_now.state();
  }

private:
  void receive(Receipt receipt, const Lifecycle& before) {
    const bool changed = m_now.apply(receipt);
    REQUIRE(changed == !is_same(before, m_now));
    REQUIRE(m_now.verdict() == before.verdict());
    if (m_sends == 0 || m_before_verdict) {
      REQUIRE_FALSE(changed);
    } else {
      m_is_acknowledged = m_is_acknowledged || receipt == Receipt::acknowledge;
      REQUIRE(m_now.state() == (m_is_acknowledged ? State::acknowledged : State::delivered));
    }
    REQUIRE_FALSE(m_now.apply(receipt));
  }

  void act(Act act, const Lifecycle& before) {
    if (k_verdicts.contains(act)) {
      REQUIRE(before.allows(act) == (m_sends == 1 && !m_before_verdict));
    } else if (act == Act::undo) {
      REQUIRE(before.allows(act) == (m_before_verdict && before.state() != State::superseded));
    } else if (act == Act::send) {
      REQUIRE(before.allows(act) == (before.state() == State::queued && !m_is_hidden));
    } else if (act == Act::discard || act == Act::restore) {
      REQUIRE(before.allows(act) == (m_sends == 0));
    }
    if (before.allows(act)) {
      m_now.apply(act);
      remember(act, before);
    } else {
      REQUIRE_THROWS_AS(m_now.apply(act), util::Failure);
      REQUIRE(is_same(before, m_now));
    }
  }

  void remember(Act act, const Lifecycle& before) {
    if (k_verdicts.contains(act)) {
      REQUIRE(m_now.state() == k_verdicts.at(act));
      m_before_verdict = before;
    } else if (act == Act::undo) {
      REQUIRE(is_same(m_now, m_before_verdict.value()));
      m_before_verdict.reset();
    } else if (act == Act::send) {
      REQUIRE(m_now.state() == State::sent);
      REQUIRE(++m_sends == 1);
    } else if (act == Act::discard || act == Act::restore) {
      REQUIRE(m_now.state() == before.state());
      m_is_hidden = act == Act::discard;
    } else {
      REQUIRE(m_now.state() == (act == Act::queue ? State::queued : State::draft));
    }
  }

  void check_state() const {
    REQUIRE(m_now.is_unsent() == (m_sends == 0));
    REQUIRE(m_now.is_closed() == m_before_verdict.has_value());
    REQUIRE(m_now.is_discarded() == m_is_hidden);
    REQUIRE(m_now.is_pending() == (m_sends == 1 && !m_is_acknowledged && !m_before_verdict));
  }

  Lifecycle m_now;
  std::string m_story;
  int m_sends = 0;
  bool m_is_hidden = false;
  bool m_is_acknowledged = false;
  std::optional<Lifecycle> m_before_verdict;
};

TEST_CASE("an Annotation keeps to its rules, whatever happens in whatever order", "[property]") {
  std::set<State> reached;
  for_many_seeds(300, [&](Dice& dice) {
    Life life;
    for (int event = 0; event < 80; ++event) {
      life.step(dice);
      reached.insert(life.state());
    }
  });
  CHECK(reached.size() == names_of(State{}).size());
}

} // namespace
} // namespace vi::annotation
