#include "setup/job.hpp"

#include "util/crypto.hpp"

namespace vi::setup {

void Job::attempt(Row row, const std::function<void(Row&)>& step) {
  try {
    step(row);
  } catch (const std::runtime_error& error) {
    row.state = options.status ? "invalid" : "refused";
    row.detail.clear();
    report.errors.push_back(row.harness + ": " + error.what());
  }
  if (!row.state.empty()) {
    report.rows.push_back(row);
  }
}

void Job::mark_added(Row& row) const {
  row.state = writes() ? "added" : "missing";
}

void Job::mark_repaired(Row& row, const std::string& what) const {
  row.state = writes() ? "repaired" : "outdated";
  row.detail = (writes() ? "was outdated: " : "differs in: ") + what;
}

void Job::mark_removed(Row& row) const {
  row.state = writes() ? "removed" : "would remove";
}

void Job::save_or_delete(ConfigFile& file) const {
  file.save();
  // A comment is the person's, and so is a link.
  const bool is_blank = file.text().find_first_not_of("{} \t\r\n") == std::string::npos;
  if (is_blank && !fs::is_symlink(file.path())) {
    fs::remove(file.path());
    prune(file.path().parent_path());
  }
}

void Job::prune(fs::path folder) const {
  // Outside a project, even an empty folder tells that a harness is installed.
  if (options.global || machine.project == identity_of(machine.home)) {
    return;
  }
  std::error_code not_empty;
  while (folder != machine.project && util::is_within(machine.project, folder) &&
         !fs::is_symlink(folder) && fs::remove(folder, not_empty)) {
    folder = folder.parent_path();
  }
}

fs::path identity_of(const fs::path& path) {
  std::error_code unreadable;
  auto canonical = fs::weakly_canonical(path, unreadable);
  return unreadable ? path : canonical;
}

bool mentions_us(const fs::path& path) {
  constexpr std::uint64_t k_max_bytes = std::uint64_t{100} << 20U;
  try {
    return fs::is_regular_file(path) &&
           util::read_file(path, k_max_bytes).find(k_our_name) != std::string::npos;
  } catch (const std::runtime_error&) {
    return false;
  }
}

void remove_empty_objects(ConfigFile& file, KeyPath key) {
  for (; !key.empty() && file.get(key).value_or(json::Raw{"{}"}).text == "{}"; key.pop_back()) {
    file.remove(key);
  }
}

std::string excerpt(const fs::path& path, Syntax syntax, const KeyPath& key,
                    const json::Raw& value) {
  ConfigFile unsaved(path.parent_path() / util::random_id("excerpt"), syntax);
  unsaved.set(key, value);
  return unsaved.text();
}

} // namespace vi::setup
