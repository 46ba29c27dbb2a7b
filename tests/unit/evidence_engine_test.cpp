#include "catch.hpp"
#include "evidence/engine/approval_watch.hpp"
#include "evidence/engine/evidence_scheduler.hpp"
#include "fake_page.hpp"
#include "store/tables/approvals.hpp"

#include <future>

namespace vi::evidence {
namespace {

using namespace std::chrono_literals;
using annotation::Annotation;

constexpr const char* k_page =
    "<h1 @title look='black'>Fresh bread</h1><p @lead>Baked before dawn</p>"
    "<p @time>Ready at $clock</p><footer>Open on Mondays</footer>";

struct Engine : StoredReviews {
  FakePage& open(const std::string& id, const std::string& markup) {
    StoredReviews::open(id, revision_of_text(markup));
    return *(pages[id] = std::make_shared<FakePage>(storage, id, markup));
  }

  /// Sends a note, and lets its baseline be made.
  Annotation note_on(const std::string& selector) {
    auto annotation = send("bakery", selector);
    resolution_of(annotation);
    return annotation;
  }

  TargetResolution resolution_of(const Annotation& annotation) {
    const auto current = scheduler.await(annotation.session_id, 60s, {});
    auto transaction = storage.store.begin();
    return evidence_on(transaction, annotation, current).front().resolution.value();
  }

  std::vector<SideEffect> side_effects() {
    auto transaction = storage.store.begin();
    const auto all = store::side_effects_of(transaction, "bakery");
    return all.empty() ? std::vector<SideEffect>() : all.front().listed();
  }

  std::map<std::string, std::shared_ptr<FakePage>> pages;
  FakeBrowser browser;
  FakePage& page = open("bakery", k_page);
  EvidenceScheduler scheduler{
      {.storage = storage,
       .inspectors = browser,
       .artifact_of = [this](const std::string& id) { return pages.at(id); },
       .tabs_of = [](const std::string&) { return ConnectedTabs(); },
       .on_change = [](const std::string&) {},
       .on_idle =
           [](const std::string&, const EvidenceState&) {
           }}};
};

TEST_CASE_METHOD(Engine, "An edit shows on its own target, and elsewhere as a side effect",
                 "[engine]") {
  const auto title = note_on("title");
  const auto lead = note_on("lead");
  CHECK_FALSE(resolution_of(title).edited);

  page.edit("black", "green");
  page.edit("Mondays", "Fridays");
  const auto found = resolution_of(title);
  CHECK(found.outcome == Outcome::matched);
  CHECK(found.changes == std::vector<Change>{{"color", "black", "green"}});
  CHECK(resolution_of(lead).changed == false);
  REQUIRE(side_effects().size() == 1);
  CHECK(side_effects().front().change.changes.front().after == "Open on Fridays");
}

TEST_CASE_METHOD(Engine, "A link that is put around a target's words hides its secrets @masked",
                 "[engine]") {
  const auto lead = note_on("lead");
  page.edit("Baked before dawn", "<a href='/reset?token=hunter2'>Baked before dawn</a>");
  CHECK_THAT(json::encode(resolution_of(lead).changes), ContainsSubstring("/reset?token=***"));
}

TEST_CASE_METHOD(Engine, "A clock is neither a change nor a side effect", "[engine]") {
  const auto time = note_on("time");
  page.edit("<footer>", "<footer @unseen>");
  const auto found = resolution_of(time);
  CHECK(found.changed == false);
  CHECK(found.has_reason(Reason::Kind::noise));
  CHECK(side_effects().empty());

  page.edit("Ready at", "Sold out at");
  CHECK(resolution_of(time).changed == true);
}

TEST_CASE_METHOD(Engine, "A target that is gone is Deleted, unless a script has crashed",
                 "[engine]") {
  const auto title = note_on("title");
  page.edit("<h1 @title look='black'>Fresh bread</h1>", "");
  CHECK(resolution_of(title).outcome == Outcome::deleted);

  page.edit("Mondays", "$crash");
  const auto found = resolution_of(title);
  CHECK_FALSE(found.outcome);
  CHECK_THAT(words_for(found.reason.value()), ContainsSubstring("total is not defined"));
}

TEST_CASE_METHOD(Engine, "A browser's failure is the reason given, and is tried again",
                 "[engine]") {
  const auto title = note_on("title");
  std::atomic<bool> fails = true;
  browser.before_load = [&](const std::string&) {
    if (fails) {
      throw util::unavailable("The browser died.");
    }
  };
  page.edit("Fresh", "Warm");
  const auto found = resolution_of(title);
  CHECK_FALSE(found.changed);
  CHECK(words_for(found.reason.value()) == "The browser died.");

  fails = false;
  CHECK(resolution_of(title).changed == true);
}

TEST_CASE_METHOD(Engine, "An edit to approved work is a regression until it is undone",
                 "[engine]") {
  auto title = note_on("title");
  page.edit("black", "green");
  resolution_of(title);
  const auto revision = page.watcher().state().revision;
  auto transaction = storage.store.begin();
  title.lifecycle.apply(annotation::Act::approve);
  store::save_annotation(transaction, title);
  watch_approval(transaction, title, revision, true);
  transaction.commit();
  const auto regressions = [&] {
    return scheduler.await("bakery", 60s, {}).state.regressions;
  };
  CHECK(regressions().empty());

  page.edit("green", "red");
  REQUIRE(regressions().size() == 1);
  CHECK(regressions().front().changes() == std::vector<Change>{{"color", "green", "red"}});
  page.edit("red", "green");
  CHECK(regressions().empty());
}

TEST_CASE_METHOD(Engine, "A review whose page does not load holds up no other", "[engine]") {
  std::promise<void> loading;
  std::promise<void> release;
  std::once_flag once;
  browser.before_load = [&, released = release.get_future().share()](const std::string& markup) {
    if (markup.find("Slow") != std::string::npos) {
      std::call_once(once, [&] { loading.set_value(); });
      released.wait();
    }
  };
  open("archive", "<p @row>Slow</p>");
  const auto slow = send("archive", "row");
  scheduler.request("archive", {});
  loading.get_future().wait();

  const auto title = note_on("title");
  page.edit("Fresh", "Warm");
  CHECK(resolution_of(title).changed == true);
  release.set_value();
  CHECK(resolution_of(slow).changed == false);
}

} // namespace
} // namespace vi::evidence
