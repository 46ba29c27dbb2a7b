#include "artifact/saved_page/archiver.hpp"
#include "catch.hpp"
#include "store/tables/evidence.hpp"
#include "store/tables/sessions.hpp"
#include "store/upkeep/prune.hpp"
#include "temporary_folder.hpp"

namespace vi::store {
namespace {

constexpr const char* k_session = "session";
constexpr const char* k_target = "tgt_0123456789";
constexpr const char* k_archive = "0123456789abcdef01234567";

/// A store with one pick that was abandoned long ago.
struct Abandoned {
  Abandoned() {
    auto transaction = store.begin();
    save_session(transaction, {.id = k_session});
    add_archive(transaction, k_session, k_archive, {"old", {{"/", Keeping::copied, page}}});
    add_still(transaction, k_session, k_target, {still, k_archive, "old"});
    transaction->run_script("UPDATE stills SET used_at = 0; UPDATE archives SET used_at = 0");
    transaction.commit();
    age(page);
    age(still);
  }

  void age(const std::string& blob) const {
    const auto path = blobs.path_of(blob);
    fs::last_write_time(path, fs::last_write_time(path) - std::chrono::hours{48});
  }

  void write(const std::string& sql) {
    auto transaction = store.begin();
    transaction->run_script(sql);
    transaction.commit();
  }

  Pruned run(std::function<bool()> goes_on = [] { return true; }) {
    return prune(store, {.file = file,
                         .folders = {folder.path() / "blobs"},
                         .writes = count_writes(store),
                         .goes_on = std::move(goes_on)});
  }

  bool has_still() {
    auto transaction = store.begin();
    return find_still(transaction, k_session, k_target).has_value();
  }

  bool is_whole() {
    const bool has_files = fs::exists(blobs.path_of(still)) && fs::exists(blobs.path_of(page));
    auto transaction = store.begin();
    return has_files && find_still(transaction, k_session, k_target) &&
           find_archived_file(transaction, k_session, k_archive, "/");
  }

  const TemporaryFolder folder;
  const fs::path file = folder.path() / "store.sqlite";
  Store store{file, Connection::Mode::read_write};
  const Blobs blobs{folder.path() / "blobs"};
  const std::string page = blobs.put("A page");
  const std::string still = blobs.put("A still");
};

TEST_CASE("A table that pruning knows nothing of keeps what it names, however it is written") {
  const std::string options = GENERATE("", "WITHOUT ROWID");
  Abandoned pick;
  pick.write("CREATE TABLE later (id TEXT PRIMARY KEY, absent, body) " + options +
             "; INSERT INTO later VALUES ('a', NULL, '{\"broken\":[\"" + k_target + "')");
  CHECK(pick.run().is_complete);
  CHECK(pick.is_whole());

  pick.write("DELETE FROM later");
  const auto pruned = pick.run();
  CHECK(pruned.rows == 2);
  CHECK(pruned.files == 2);
}

TEST_CASE("A prune that ends at any step leaves a still whole or gone, and the next finishes") {
  for (int steps = 0;; ++steps) {
    Abandoned pick;
    int left = steps;
    if (pick.run([&] { return left-- > 0; }).is_complete) {
      CHECK(steps > 0);
      break;
    }
    CHECK(pick.has_still() == pick.is_whole());
    CHECK(pick.run().is_complete);
    CHECK_FALSE(fs::exists(pick.blobs.path_of(pick.page)));
  }
}

TEST_CASE("A prune gives way to a write that it has not seen") {
  Abandoned pick;
  const auto writes = count_writes(pick.store);
  pick.write("INSERT INTO agreements VALUES ('any', 0)");
  const auto pruned = prune(pick.store, {.file = pick.file,
                                         .folders = {pick.folder.path() / "blobs"},
                                         .writes = writes,
                                         .goes_on = [] {
                                           return true;
                                         }});
  CHECK_FALSE(pruned.is_complete);
  CHECK(pick.is_whole());
}

TEST_CASE("A blob that is put again as a prune runs is not removed") {
  Abandoned pick;
  // Once one file has gone, the other is already on the list.
  const auto pruned = pick.run([&] {
    if (!fs::exists(pick.blobs.path_of(pick.page))) {
      pick.blobs.put("A still");
    } else if (!fs::exists(pick.blobs.path_of(pick.still))) {
      pick.blobs.put("A page");
    }
    return true;
  });
  CHECK(pruned.files == 1);
}

TEST_CASE("A page's file is copied again if its blob was pruned") {
  const TemporaryFolder folder;
  const auto page = folder.write("index.html", "<h1>Hello</h1>");
  const Blobs blobs(folder.path() / "blobs");
  artifact::Archiver archiver({page, folder.path()}, blobs);
  const auto blob = archiver.copy_files("/index.html", {}).files.at(0).content;
  REQUIRE(fs::remove(blobs.path_of(blob)));
  archiver.copy_files("/index.html", {});
  CHECK(blobs.get(blob) == "<h1>Hello</h1>");
}

} // namespace
} // namespace vi::store
