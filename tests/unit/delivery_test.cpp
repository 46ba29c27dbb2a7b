#include "catch.hpp"
#include "control/agent_locks.hpp"
#include "delivery/acknowledgement.hpp"
#include "delivery/check_in.hpp"
#include "delivery/intent_status.hpp"
#include "review/commands.hpp"
#include "store/tables/evidence.hpp"
#include "stored_review.hpp"

#include "delivery/waking.hpp"
#include <future>

namespace vi::delivery {
namespace {

using namespace std::chrono_literals;
using protocol::Scope;

/// Gives what the test has put in `current`, at once.
struct FakeEvidence : evidence::EvidenceSource {
  void request(const std::string&, evidence::EvidenceRequest) override {}

  evidence::CurrentEvidence await(const std::string&, std::chrono::milliseconds timeout,
                                  evidence::EvidenceRequest) override {
    last_timeout = timeout;
    return current;
  }

  evidence::CurrentEvidence current{.revision = revision_of_text("first")};
  std::chrono::milliseconds last_timeout{};
};

struct Agent {
  Agent(const control::DataDirectory& data, const std::string& id)
      : identity{.id = id, .working_directory = data.path(), .started_at = util::now()},
        lock(control::announce_agent(data, id)) {}

  control::AgentIdentity identity;
  std::optional<util::FileLock> lock;
  std::vector<std::string> received;
};

struct Delivery : StoredReviews {
  Delivery() {
    open("bakery", revision_of_text("first"));
  }

  std::string check_in_as(Agent& caller, std::chrono::milliseconds wait = 0ms) {
    const control::CheckInRequest request{
        .agent = caller.identity, .wait_ms = wait.count(), .received = caller.received};
    const auto answer = check_in(parts, request, -1).value();
    caller.received.insert(caller.received.end(), answer.given.begin(), answer.given.end());
    return answer.text;
  }

  void command(protocol::Action action, std::set<Scope> scopes = {Scope::send, Scope::decide}) {
    review::apply_command({storage, artifacts, source, changes},
                          {{.id = "bakery"}, std::move(scopes)},
                          {std::move(action), util::random_id("key")});
  }

  bool is_woken(const Agent& waiter) const {
    return !wait_for_news(parts, {.agent_id = waiter.identity.id}, -1).empty();
  }

  /// An Annotation that the agent has acknowledged.
  annotation::Annotation read_note(const std::string& selector) {
    auto sent = send("bakery", selector);
    check_in_as(agent);
    acknowledge(parts, {.agent = agent.identity, .intent = {sent.envelope_id}});
    return sent;
  }

  /// Stores what a pass would have found after an edit.
  void resolve(const std::string& target_id, evidence::TargetResolution resolution) {
    resolution.archive = "edited";
    source.current = {{.current_archives = {"edited"}}, std::nullopt, revision_of_text("second")};
    auto transaction = storage.store.begin();
    store::save_evidence(transaction, "bakery", {.target_id = target_id, .resolution = resolution});
    transaction.commit();
  }

  control::DataDirectory data{folder.path()};
  FakeEvidence source;
  util::ChangeSignal changes;
  review::Connections connections;
  artifact::ServedArtifacts artifacts{{storage}};
  Parts parts{storage, data, source, changes, connections};
  Agent agent{data, "agt_first"};
};

TEST_CASE_METHOD(Delivery, "Direction comes again until it is acknowledged", "[delivery]") {
  CHECK_THAT(check_in_as(agent), ContainsSubstring("No new direction"));
  const auto sent = send("bakery", "title");
  CHECK_THAT(check_in_as(agent), ContainsSubstring("The person sent 1 Annotation") &&
                                     ContainsSubstring("Note: About title"));
  CHECK_THAT(check_in_as(agent), ContainsSubstring("Nothing new, but 1 Annotation"));

  acknowledge(parts, {.agent = agent.identity, .intent = {sent.envelope_id}});
  CHECK_THAT(check_in_as(agent), ContainsSubstring("Acknowledged, awaiting the person: #1") &&
                                     !ContainsSubstring("Note:"));
}

TEST_CASE_METHOD(Delivery, "A review passes only to an agent started after its owner's exit",
                 "[delivery]") {
  check_in_as(agent);
  Agent busy(data, "agt_busy");
  busy.identity.contemporaries = {agent.identity.id};
  send("bakery", "title");
  CHECK_THAT(check_in_as(busy), ContainsSubstring("No review of yours"));

  agent.lock.reset();
  CHECK_THAT(check_in_as(busy), ContainsSubstring("has unread direction and no agent") &&
                                    !ContainsSubstring("About title"));
  Agent later(data, "agt_later");
  CHECK_THAT(check_in_as(later), ContainsSubstring("Note: About title"));
}

TEST_CASE_METHOD(Delivery, "A stop request ends a hold, and waits for no evidence", "[delivery]") {
  check_in_as(agent);
  CHECK(source.last_timeout > 0ms);
  auto held = std::async(std::launch::async, [&] { return check_in_as(agent, 60s); });
  command(protocol::Interrupt());
  CHECK_THAT(held.get(), ContainsSubstring("THE PERSON ASKS YOU TO STOP"));
  CHECK(source.last_timeout <= 0ms);

  command(protocol::WithdrawInterruption());
  CHECK_THAT(check_in_as(agent, 60s), ContainsSubstring("withdrew the request to stop"));
}

TEST_CASE_METHOD(Delivery, "A reply comes again until it has been read and then acknowledged",
                 "[delivery]") {
  const auto sent = read_note("title");
  const control::AcknowledgeRequest receipt{.agent = agent.identity, .intent = {{}, sent.id}};
  command(protocol::Reply{sent.id, "Darker"});
  CHECK_THAT(acknowledge(parts, receipt).text, ContainsSubstring("has replied meanwhile"));
  CHECK_THAT(check_in_as(agent, 60s), ContainsSubstring("The person replies: Darker"));
  CHECK_THAT(check_in_as(agent), ContainsSubstring("(repeat") && ContainsSubstring("Darker"));
  acknowledge(parts, receipt);
  CHECK_THAT(check_in_as(agent), !ContainsSubstring("Darker"));

  command(protocol::Reply{sent.id, "Never mind"});
  command(protocol::MakeObsolete{sent.id});
  CHECK_THAT(check_in_as(agent), ContainsSubstring("Never mind"));
  CHECK_THAT(check_in_as(agent), !ContainsSubstring("Never mind"));
}

TEST_CASE_METHOD(Delivery, "Replies that do not fit come next, even if none is acknowledged",
                 "[delivery]") {
  const auto sent = read_note("title");
  for (const char letter : {'a', 'b', 'c'}) {
    command(protocol::Reply{sent.id, std::string(20000, letter)});
  }
  for (const char letter : {'a', 'b', 'c'}) {
    CHECK_THAT(check_in_as(agent), ContainsSubstring(std::string(100, letter)) &&
                                       ContainsSubstring("is cut here") &&
                                       ContainsSubstring("did not fit"));
  }
  CHECK_THROWS_WITH(command(protocol::Reply{sent.id, std::string(20001, 'd')}),
                    ContainsSubstring("limited to 20,000"));
}

TEST_CASE_METHOD(Delivery, "An agent is told of each verdict once", "[delivery]") {
  const auto sent = read_note("title");
  for (int round = 0; round < 2; ++round) {
    command(protocol::MakeObsolete{sent.id});
    CHECK_THAT(check_in_as(agent), ContainsSubstring("Obsolete"));
    acknowledge(parts, {.agent = agent.identity, .intent = {{}, sent.id}, .message = "Dropped"});
    CHECK_THAT(check_in_as(agent), !ContainsSubstring("Obsolete"));
    command(protocol::Undo{sent.id});
    CHECK_THAT(check_in_as(agent), ContainsSubstring("undid their verdict"));
  }
}

TEST_CASE_METHOD(Delivery, "Each act of the person's wakes the owner once, and no other agent",
                 "[delivery]") {
  const auto sent = read_note("title");
  const Agent other(data, "agt_other");
  const auto wakes = [&](protocol::Action action) {
    command(std::move(action));
    CHECK_FALSE(is_woken(other));
    const bool is_first = is_woken(agent);
    CHECK_FALSE(is_woken(agent));
    return is_first;
  };
  CHECK(wakes(protocol::Reply{sent.id, "One"}));
  CHECK(wakes(protocol::Reply{sent.id, "Two"}));
  check_in_as(agent);
  CHECK_FALSE(wakes(protocol::MakeObsolete{sent.id}));
  CHECK(wakes(protocol::Undo{sent.id}));
  check_in_as(agent);
  CHECK_FALSE(wakes(protocol::Interrupt()));
  CHECK_FALSE(wakes(protocol::WithdrawInterruption()));
  CHECK_FALSE(wakes(protocol::Interrupt()));
  check_in_as(agent);
  CHECK(wakes(protocol::WithdrawInterruption()));
}

TEST_CASE_METHOD(Delivery, "An agent is not woken while it holds, or for what it has had",
                 "[delivery]") {
  const auto sent = read_note("title");
  connections.hold_began(agent.identity.id, "");
  command(protocol::Reply{sent.id, "One"});
  CHECK_FALSE(is_woken(agent));
  connections.hold_ended(agent.identity.id, "");
  CHECK(is_woken(agent));

  command(protocol::Reply{sent.id, "Two"});
  check_in_as(agent);
  CHECK_FALSE(is_woken(agent));
}

TEST_CASE_METHOD(Delivery, "A command needs its own scope", "[delivery]") {
  const auto sent = send("bakery", "title");
  const std::set tablet{Scope::read, Scope::draw};
  CHECK_THROWS_WITH(command(protocol::MakeObsolete{sent.id}, tablet),
                    ContainsSubstring("may not decide"));
  CHECK_THROWS_WITH(command(protocol::Send(), tablet), ContainsSubstring("may not send"));
  CHECK_THROWS_WITH(command(protocol::Write(), tablet), ContainsSubstring("may not write"));
  CHECK_THAT(check_in_as(agent), ContainsSubstring("Note: About title"));

  command(protocol::MakeObsolete{sent.id});
  CHECK_THAT(check_in_as(agent), ContainsSubstring("Obsolete (drop these): #1"));
}

TEST_CASE_METHOD(Delivery, "A briefing says no more of an edit than the evidence does",
                 "[briefing]") {
  using evidence::Outcome;
  using Kind = evidence::Reason::Kind;
  const auto sent = send("bakery", "title");
  check_in_as(agent);
  acknowledge(parts, {.agent = agent.identity, .intent = {sent.envelope_id}});
  const auto status = [&] {
    return intent_status(parts, {.agent = agent.identity, .intent = {sent.envelope_id}}).text;
  };

  resolve("title", {.outcome = Outcome::matched, .changed = false});
  CHECK_THAT(check_in_as(agent), ContainsSubstring("NOTHING CHANGED yet"));

  resolve("title",
          {.outcome = Outcome::matched, .changed = true, .changes = {{"color", "black", "green"}}});
  CHECK_THAT(check_in_as(agent), ContainsSubstring("Changed (get_intent_status shows how): #1"));
  CHECK_THAT(status(), ContainsSubstring(R"("black" to "green")"));

  source.current.state.current_archives = {"edited again"};
  CHECK_THAT(status(), ContainsSubstring("still looking") && !ContainsSubstring("green"));

  resolve("title", {.reason = evidence::Reason{Kind::broken, "total is not defined"}});
  CHECK_THAT(check_in_as(agent), ContainsSubstring("Not known to have changed") &&
                                     ContainsSubstring("BROKEN. total is not defined"));
}

} // namespace
} // namespace vi::delivery
