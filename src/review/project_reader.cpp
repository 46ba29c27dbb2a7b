#include "review/project_reader.hpp"

#include "artifact/files/catch_all.hpp"
#include "artifact/watching/source_tree.hpp"
#include "util/lists.hpp"
#include "util/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <fstream>

namespace vi::review {
namespace {

constexpr std::size_t k_max_read_bytes = 32768;
constexpr std::size_t k_max_searched_bytes = std::size_t{1} << 20U;
constexpr std::size_t k_most_matches = 50;
constexpr std::size_t k_max_line_bytes = 200;

std::vector<fs::path> unignored_files(const store::Session& session, const fs::path& data_folder) {
  // A folder such as Downloads is no project, and holds files that have nothing to do with the
  // page.
  if (artifact::is_catch_all(session.project)) {
    return {session.location};
  }
  artifact::FolderEvents events;
  const artifact::SourceTree tree(session.project, fs::weakly_canonical(data_folder), {}, events);
  if (tree.is_over_limits()) {
    throw util::too_large("The project has too many files to be read.");
  }
  return tree.files();
}

/// A link may lead anywhere, so only a file at its own canonical path is read.
bool is_plain_file(const fs::path& file) {
  std::error_code missing;
  return fs::canonical(file, missing) == file && fs::is_regular_file(file, missing);
}

/// Nothing for a binary file.
std::optional<std::string> start_of(const fs::path& file, std::size_t bytes) {
  std::string text(bytes, '\0');
  std::ifstream stream(file, std::ios::binary);
  stream.read(text.data(), std::ssize(text));
  text.resize(static_cast<std::size_t>(stream.gcount()));
  return text.find('\0') == std::string::npos ? std::optional(std::move(text)) : std::nullopt;
}

} // namespace

ProjectReader::ProjectReader(const store::Session& session, const fs::path& data_folder)
    : m_project(session.project), m_files(unignored_files(session, data_folder)) {
  std::erase_if(m_files, [&](const fs::path& file) {
    const auto steps = file.lexically_relative(m_project);
    return steps.empty() || std::ranges::any_of(steps, [](const fs::path& step) {
             return step.native().starts_with('.');
           });
  });
}

std::string ProjectReader::read(std::string_view path) const {
  const auto file = (m_project / path).lexically_normal();
  if (!util::contains(m_files, file) || !is_plain_file(file)) {
    throw util::not_found(fmt::format("{} is not a file of the project, or is hidden or ignored.",
                                      util::quote(path)));
  }
  const auto text = start_of(file, k_max_read_bytes);
  if (!text) {
    throw util::invalid(fmt::format("{} is not a text file.", util::quote(path)));
  }
  return *text + (fs::file_size(file) > text->size() ? "\n[The file is cut here, at 32 KB.]" : "");
}

std::string ProjectReader::search(std::string_view words) const {
  const auto sought = util::to_lower(util::trim(words));
  if (sought.empty()) {
    throw util::invalid("Give the text to search for.");
  }
  const auto holds = [&](std::string_view text) {
    return util::to_lower(text).find(sought) != std::string::npos;
  };
  std::vector<std::string> matches;
  for (const auto& file : m_files) {
    if (matches.size() > k_most_matches || !is_plain_file(file)) {
      continue;
    }
    const auto path = file.lexically_relative(m_project).string();
    if (holds(path)) {
      matches.push_back(path);
    }
    const auto text =
        start_of(file, std::min<std::size_t>(fs::file_size(file), k_max_searched_bytes))
            .value_or("");
    int number = 0;
    for (const auto line : util::split(text, '\n')) {
      ++number;
      if (matches.size() <= k_most_matches && holds(line)) {
        matches.push_back(fmt::format("{}:{}: {}", path, number,
                                      util::shorten(util::trim(line), k_max_line_bytes)));
      }
    }
  }
  if (matches.size() > k_most_matches) {
    matches.resize(k_most_matches);
    matches.emplace_back("[There are more.]");
  }
  return matches.empty() ? "Nothing matches." : util::join(matches, "\n");
}

} // namespace vi::review
