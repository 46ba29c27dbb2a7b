#include "setup/harnesses/plugins.hpp"

#include "setup/config/config_storage.hpp"
#include <algorithm>

namespace vi::setup {
namespace {

/// A file without this first line is the person's.
constexpr std::string_view k_first_line = "// Written by `visual-intent setup`, which replaces or "
                                          "removes it while it starts with this line.";
constexpr std::string_view k_program_placeholder = R"("VISUAL_INTENT_PROGRAM")";

std::string plugin_for(const Job& job, const Harness& harness) {
  std::string text(
      std::ranges::find(embedded_plugins(), harness.id + ".js", &util::EmbeddedFile::name)->bytes);
  text.replace(text.find(k_program_placeholder), k_program_placeholder.size(),
               json::encode(job.machine.program));
  return std::string(k_first_line) + "\n" + text;
}

void settle_plugin(Job& job, const Participant& participant, Row& row) {
  const auto stored = read_config(row.path);
  auto present = stored;
  if (present) {
    // Git may have changed the line ends.
    std::erase(*present, '\r');
  }
  const auto wanted = plugin_for(job, participant.harness);
  if (present && present->find(k_first_line) == std::string::npos) {
    row.state = "kept";
    row.detail = "it is yours; delete it to get ours";
  } else if (job.removes_hooks()) {
    job.mark_removed(row);
    if (job.writes()) {
      fs::remove(row.path);
      job.prune(row.path.parent_path());
    }
  } else if (present == wanted) {
    row.state = "current";
  } else {
    if (present) {
      job.mark_repaired(row, row.path.filename());
    } else {
      job.mark_added(row);
    }
    if (job.writes()) {
      write_config(row.path, wanted, stored);
    } else if (job.options.print_only) {
      job.report.list("In " + row.path.string() + ":", wanted);
    }
  }
}

} // namespace

void settle_plugins(Job& job) {
  for (const auto& participant : job.participants) {
    const auto& path = participant.scope.plugin;
    if (path && job.has_hooks_to_settle(participant, *path)) {
      job.attempt({.harness = participant.harness.name, .part = "plugin", .path = *path},
                  [&](Row& row) { settle_plugin(job, participant, row); });
    }
  }
}

} // namespace vi::setup
