#include "setup/harnesses/skill.hpp"

#include "setup/harnesses/servers.hpp"
#include "util/crypto.hpp"
#include "util/text.hpp"

#include <algorithm>
#include <set>

namespace vi::setup {
namespace {

constexpr const char* k_skill_file = "SKILL.md";
/// The hash of what was installed, which tells an older Skill from one that the person has edited.
constexpr const char* k_receipt_file = ".installed";
constexpr std::uint64_t k_max_bytes = std::uint64_t{10} << 20U;

enum class Copy { missing, current, outdated, edited };

/// Hashes without carriage returns, since Git may have changed the line ends.
std::string hash_of(std::string text) {
  std::erase(text, '\r');
  return util::sha256_hex(text);
}

std::string our_text() {
  return std::string(embedded_skill().front().bytes);
}

bool has_copy(const fs::path& folder) {
  std::error_code missing;
  return fs::exists(folder / k_skill_file, missing);
}

Copy inspect(const fs::path& folder) {
  if (!has_copy(folder)) {
    return Copy::missing;
  }
  const auto hash = hash_of(util::read_file(folder / k_skill_file, k_max_bytes));
  if (hash == hash_of(our_text())) {
    return Copy::current;
  }
  const auto receipt = folder / k_receipt_file;
  const bool is_ours =
      fs::exists(receipt) && util::trim(util::read_file(receipt, k_max_bytes)) == hash;
  return is_ours ? Copy::outdated : Copy::edited;
}

void write_readable(const fs::path& path, const std::string& text) {
  const auto target = identity_of(path);
  const auto usual = fs::perms::owner_read | fs::perms::owner_write | fs::perms::group_read |
                     fs::perms::others_read;
  const auto permissions = fs::exists(target) ? fs::status(target).permissions() : usual;
  util::write_file_atomically(target, text);
  fs::permissions(target, permissions);
}

void write_copy(const fs::path& folder) {
  std::error_code error;
  fs::create_directories(folder, error);
  if (error) {
    throw util::unavailable("Cannot make " + folder.string() + ": " + error.message() + ".");
  }
  write_readable(folder / k_skill_file, our_text());
  write_readable(folder / k_receipt_file, hash_of(our_text()) + "\n");
}

void install_copy(const Job& job, Row& row) {
  const auto copy = inspect(row.path);
  if (copy == Copy::current) {
    row.state = "current";
    return;
  }
  if (copy == Copy::edited) {
    row.state = "kept";
    row.detail = "it has been edited; delete it to get this version's";
    return;
  }
  if (copy == Copy::missing) {
    job.mark_added(row);
  } else {
    job.mark_repaired(row, k_skill_file);
  }
  if (job.writes()) {
    write_copy(row.path);
  }
}

void remove_copy(const Job& job, Row& row) {
  const bool is_link = fs::is_symlink(row.path) || fs::is_symlink(row.path / k_skill_file);
  if (is_link || inspect(row.path) == Copy::edited) {
    row.state = "kept";
    row.detail = is_link ? "it is a link of yours" : "it has been edited";
    return;
  }
  job.mark_removed(row);
  if (!job.writes()) {
    return;
  }
  fs::remove(row.path / k_skill_file);
  fs::remove(row.path / k_receipt_file);
  std::error_code not_empty;
  if (!fs::remove(row.path, not_empty)) {
    row.detail = "your own files in it are kept";
  }
  job.prune(row.path.parent_path());
}

std::vector<fs::path> folders_of(const Participant& participant) {
  auto folders = participant.scope.skills;
  for (auto& folder : folders) {
    folder /= k_our_name;
  }
  return folders;
}

/// The folder of a copy that the harness can share with another, or else its own folder.
fs::path folder_for(const Participant& participant, const std::set<fs::path>& planned) {
  const auto folders = folders_of(participant);
  const auto shared = std::find_if(folders.begin() + 1, folders.end(), [&](const fs::path& folder) {
    return has_copy(folder) || planned.contains(identity_of(folder));
  });
  return shared == folders.end() ? folders.front() : *shared;
}

void install_skills(Job& job) {
  std::set<fs::path> settled;
  for (const auto& participant : job.participants) {
    if (participant.role != Role::chosen) {
      continue;
    }
    const auto& name = participant.harness.name;
    const auto folder =
        folder_for(participant, job.options.print_only ? settled : std::set<fs::path>{});
    if (settled.insert(identity_of(folder)).second) {
      job.attempt({.harness = name, .part = "Skill", .path = folder},
                  [&](Row& row) { install_copy(job, row); });
    } else {
      job.report.rows.push_back(
          {.harness = name, .part = "Skill", .state = "shared", .path = folder});
    }
    const auto own = folders_of(participant).front();
    if (!job.options.status && has_copy(own) && has_copy(folder) &&
        identity_of(own) != identity_of(folder)) {
      job.attempt({.harness = name, .part = "Skill", .path = own, .detail = "it was a second copy"},
                  [&](Row& row) { remove_copy(job, row); });
    }
  }
}

/// A harness that was not named, has the server, and reads this copy.
const Participant* reader_of_skill(const Job& job, const fs::path& folder) {
  for (const auto& other : job.participants) {
    if (other.role == Role::bystander &&
        identity_of(folder_for(other, {})) == identity_of(folder) && has_server(other)) {
      return &other;
    }
  }
  return nullptr;
}

void remove_unless_needed(const Job& job, Row& row) {
  if (const auto* other = reader_of_skill(job, row.path)) {
    row.state = "kept";
    row.detail = other->harness.name + " uses it too: add --harness " + other->harness.id;
  } else {
    remove_copy(job, row);
  }
}

void remove_skills(Job& job) {
  std::set<fs::path> settled;
  for (const auto& participant : job.participants) {
    for (const auto& folder : folders_of(participant)) {
      if (participant.role != Role::bystander && has_copy(folder) &&
          settled.insert(identity_of(folder)).second) {
        job.attempt({.harness = participant.harness.name, .part = "Skill", .path = folder},
                    [&](Row& row) { remove_unless_needed(job, row); });
      }
    }
  }
}

} // namespace

void settle_skills(Job& job) {
  if (job.options.remove) {
    remove_skills(job);
  } else {
    install_skills(job);
  }
}

} // namespace vi::setup
