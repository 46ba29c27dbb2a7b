#include "setup/harnesses/job.hpp"

#include "setup/config/config_storage.hpp"
#include "util/crypto.hpp"

#include <algorithm>

namespace vi::setup {
namespace {

std::ptrdiff_t count_comment_marks(const ConfigFile& file) {
  return std::count_if(file.text().begin(), file.text().end(),
                       [](char character) { return character == '/' || character == '#'; });
}

/// Whether the text has nothing but the names in `container` and empty objects.
bool is_blank(std::string text, const KeyPath& container) {
  for (const auto& name : container) {
    if (const auto at = text.find('"' + name + '"'); at != std::string::npos) {
      text.erase(at, name.size() + 2);
    }
  }
  return text.find_first_not_of("{}: \t\r\n\xEF\xBB\xBF") == std::string::npos;
}

fs::path memory_of(const Job& job, const fs::path& path) {
  return job.options.memory / util::sha256_hex(identity_of(path).native());
}

/// Whether the path is part of a global setup, as a project file in the home folder can be.
bool is_global_place(const Job& job, const fs::path& path) {
  std::vector<fs::path> places;
  for (const auto& participant : job.participants) {
    const auto& global = participant.harness.global;
    for (const auto& list : global.servers) {
      places.insert(places.end(), list.files.begin(), list.files.end());
    }
    for (const auto& folder : global.skills) {
      places.push_back(folder / k_our_name);
    }
    for (const auto& file : {global.hooks, global.plugin}) {
      if (file) {
        places.push_back(*file);
      }
    }
  }
  return std::any_of(places.begin(), places.end(), [&](const fs::path& place) {
    return identity_of(place) == identity_of(path);
  });
}

} // namespace

bool Job::has_hooks_to_settle(const Participant& participant, const fs::path& path) const {
  // `--remove --no-hooks` leaves them alone, as `--no-skill` does the Skill.
  if (participant.role == Role::bystander || (options.remove && !options.hooks)) {
    return false;
  }
  return mentions_us(path) || (participant.role == Role::chosen && !removes_hooks());
}

void Job::attempt(Row row, const std::function<void(Row&)>& step) {
  try {
    if (!options.remove || options.global || !is_global_place(*this, row.path)) {
      step(row);
    } else if (fs::is_directory(row.path) || mentions_us(row.path)) {
      row.state = "kept";
      row.detail = "it is the global setup: add --global";
    }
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

void Job::save_addition(ConfigFile& file, const KeyPath& container) const {
  const auto before = read_config(file.path());
  if (before && file.is_edited() && is_blank(*before, container)) {
    util::make_private_folder(options.memory);
    util::write_file_atomically(memory_of(*this, file.path()), *before);
  } else if (std::error_code none; !before) {
    fs::remove(memory_of(*this, file.path()), none);
  }
  file.save();
}

void Job::remove_if_empty(const fs::path& path, Syntax syntax, KeyPath key) const {
  // Comments and links are the person's, so neither is removed.
  ConfigFile file(path, syntax);
  const auto marks = count_comment_marks(file);
  for (; !key.empty() && file.get(key).value_or(json::Raw{"{}"}).text == "{}"; key.pop_back()) {
    file.remove(key);
    if (count_comment_marks(file) != marks) {
      return;
    }
    file.save();
  }
  if (!is_blank(file.text(), {})) {
    return;
  }
  if (const auto before = read_config(memory_of(*this, path))) {
    write_config(path, *before, file.text());
    fs::remove(memory_of(*this, path));
  } else if (!fs::is_symlink(path)) {
    fs::remove(path);
    prune(path.parent_path());
  }
}

void Job::prune(fs::path folder) const {
  // Outside a project, folders stay, since even an empty one tells that a harness is installed.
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

std::string excerpt(const fs::path& path, Syntax syntax, const KeyPath& key,
                    const json::Raw& value) {
  ConfigFile unsaved(path.parent_path() / util::random_id("excerpt"), syntax);
  unsaved.set(key, value);
  return unsaved.text();
}

} // namespace vi::setup
