#include "service/picture_files.hpp"

#include "util/text.hpp"

#include <fmt/core.h>

#include <fstream>

namespace vi::service {
namespace {

/// The start of the label's first word, which is safe in a file's name.
std::string stem_of(const check::Picture& picture) {
  constexpr std::size_t max_bytes = 40;
  const auto label = util::to_lower(picture.label.substr(0, max_bytes));
  const auto word =
      label.substr(0, label.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-"));
  return word.empty() ? "picture" : word;
}

std::string write(const check::Picture& picture, const fs::path& path) {
  std::error_code shows_on_writing;
  fs::create_directories(path.parent_path(), shows_on_writing);
  std::ofstream file(path, std::ios::binary);
  file << picture.jpeg;
  file.close();
  if (!file) {
    throw util::system_failure("Cannot write " + path.string());
  }
  return path;
}

} // namespace

void write_pictures(const check::Observation& seen, const fs::path& folder, check::Report& report) {
  for (const auto& picture : seen.pictures) {
    const auto name = fmt::format("{}-{}.jpg", report.images.size() + 1, stem_of(picture));
    report.images.push_back({.label = picture.label,
                             .path = write(picture, folder / name),
                             .width = picture.width,
                             .height = picture.height,
                             .findings = {picture.findings.begin(), picture.findings.end()}});
  }
  for (const auto& [index, picture] : seen.swept_pictures) {
    report.findings.at(index).picture =
        write(picture, folder / fmt::format("finding-{}.jpg", index + 1));
  }
}

} // namespace vi::service
