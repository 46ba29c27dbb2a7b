#include "service/pruner.hpp"

#include "artifact/common/documents.hpp"
#include "artifact/files/saved_page.hpp"
#include "store/tables/use.hpp"
#include "store/upkeep/needs.hpp"
#include "store/upkeep/prune.hpp"
#include "util/crypto.hpp"
#include "util/system/log.hpp"
#include "util/text.hpp"

#include <fmt/core.h>

#include <fstream>

namespace vi::service {
namespace {

using namespace std::chrono_literals;
using std::chrono::milliseconds;
using std::chrono::steady_clock;

constexpr milliseconds k_interval = 6h;
/// The longest single wait, since a wait does not count the time that the machine sleeps.
constexpr milliseconds k_longest_rest = 1h;
/// How long nothing must have been written. This also keeps a prune out of the way of start-up.
constexpr milliseconds k_quiet = 2s;
/// After giving way to a write, the pruner rests for this many times as long as it had worked.
constexpr int k_rest_per_work = 100;

/// An empty file, whose time is that of the last prune.
fs::path record_of_prune(const control::DataDirectory& data) {
  return data.path() / "pruned";
}

/// The documents that match their files now, which a tab may have been showing for any length of
/// time.
store::Mentions documents_on_disk(store::Store& store) {
  auto transaction = store.begin();
  const auto files = store::files_of_served_documents(transaction);
  transaction.commit();
  store::Mentions names;
  for (const auto& file : files) {
    try {
      names.add(artifact::name_of_document(file, util::sha256_hex(artifact::read_page(file))));
    } catch (const util::Failure&) {
      // Skip an unreadable file. If it comes back, it is served, and so kept, again.
      continue;
    }
  }
  return names;
}

} // namespace

Pruner::Pruner(store::Store& store, const control::DataDirectory& data)
    : m_store(store), m_data(data), m_thread([this] { work(); }) {}

Pruner::~Pruner() {
  m_stop.raise();
  m_thread.join();
}

void Pruner::work() {
  for (milliseconds rest{0}; !m_stop.wait(rest);) {
    try {
      rest = std::min(prune_if_due(), k_longest_rest);
    } catch (const std::exception& error) {
      util::log::error(fmt::format("Pruning stopped: {}", error.what()));
      rest = k_longest_rest;
    }
  }
}

milliseconds Pruner::prune_if_due() {
  const auto record = record_of_prune(m_data);
  const auto last = store::last_use_of(record);
  if (!last || *last > util::now() + k_interval.count()) {
    // A new data directory, or a clock that was set back. Nothing depends on this being synced.
    const std::ofstream created(record);
    return k_interval;
  }
  if (*last > store::ago(k_interval)) {
    return milliseconds(*last - store::ago(k_interval));
  }
  const auto writes = store::count_writes(m_store);
  if (m_stop.wait(k_quiet) || writes != store::count_writes(m_store)) {
    return 0ms;
  }
  const auto started = steady_clock::now();
  const auto pruned = store::prune(m_store, {.file = m_data.store(),
                                             .folders = {m_data.blobs(), m_data.pictures()},
                                             .needed = documents_on_disk(m_store),
                                             .writes = writes,
                                             .goes_on = [this] {
                                               return !m_stop.wait(0ms);
                                             }});
  const auto took = std::chrono::duration_cast<milliseconds>(steady_clock::now() - started);
  util::log::info(fmt::format("Pruned {} and {} in {} ms{}", util::count_of(pruned.rows, "row"),
                              util::count_of(pruned.files, "file"), took.count(),
                              pruned.is_complete ? "" : ", and gave way"));
  if (!pruned.is_complete) {
    return took * k_rest_per_work;
  }
  util::write_file_atomically(record, "");
  return k_interval;
}

} // namespace vi::service
