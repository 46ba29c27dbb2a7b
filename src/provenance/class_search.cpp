#include "provenance/class_search.hpp"

#include "util/lists.hpp"
#include "util/text.hpp"

namespace vi::provenance {
namespace {

constexpr std::size_t k_most_lists = 3;
/// A list in another file must have this many of the classes.
constexpr std::size_t k_fewest_in_other_file = 6;

struct Line {
  const SourceFile* file = nullptr;
  std::string_view text;
};

std::vector<std::string> classes_in(std::string_view line,
                                    const std::vector<std::string>& classes) {
  std::vector<std::string> found;
  std::ranges::copy_if(classes, std::back_inserter(found),
                       [&](const std::string& name) { return mentions(line, name); });
  return found;
}

/// How many words stand between the line's first quote and its last.
std::size_t count_quoted_words(std::string_view line) {
  const auto [first, last] = std::pair(line.find_first_of("\"'`"), line.find_last_of("\"'`"));
  return first == last ? 0 : util::split(line.substr(first, last - first), ' ').size();
}

/// The lines of a file with a quoted list that is mostly of these classes. A list in a tag is left
/// out, since that tag is another element's.
void add_lists(const SourceFile& file, const std::vector<std::string>& classes,
               std::vector<Line>& lists) {
  for (const auto line : util::split(file.text(), '\n')) {
    const auto words = count_quoted_words(line);
    const auto is_in_line = [&](const WrittenTag& tag) {
      return tag.start.data() < line.data() + line.size() &&
             line.data() < tag.start.data() + tag.start.size();
    };
    if (words > 0 && 2 * classes_in(line, classes).size() > words &&
        std::ranges::none_of(file.tags(), is_in_line)) {
      lists.push_back({&file, line});
    }
  }
}

/// The one list in the project with the most of these classes. A component that hands its classes
/// to its child, as with `asChild`, is in none of the files of that child's tags.
std::optional<Line> list_elsewhere(const SourceFiles& project,
                                   const std::vector<std::string>& classes) {
  std::vector<Line> lists;
  for (const auto& file : project) {
    if (classes.size() >= k_fewest_in_other_file &&
        classes_in(file->text(), classes).size() >= k_fewest_in_other_file) {
      add_lists(*file, classes, lists);
    }
  }
  std::vector<std::size_t> counts;
  std::ranges::transform(lists, std::back_inserter(counts),
                         [&](const Line& line) { return classes_in(line.text, classes).size(); });
  const auto most = std::ranges::max_element(counts);
  return most != counts.end() && *most >= k_fewest_in_other_file &&
                 std::ranges::count(counts, *most) == 1
             ? std::optional(lists[most - counts.begin()])
             : std::nullopt;
}

} // namespace

std::vector<annotation::WrittenClasses> search_classes(const SourceFiles& project,
                                                       const std::vector<TagInFile>& tags,
                                                       std::vector<std::string> classes) {
  std::vector<Line> lists;
  std::vector<const SourceFile*> files;
  for (const auto& written : tags) {
    util::add_once(files, written.file);
  }
  for (const auto* file : files) {
    add_lists(*file, classes, lists);
  }
  std::vector<annotation::WrittenClasses> found;
  const auto take = [&](const Line& line) {
    if (auto names = classes_in(line.text, classes); !names.empty()) {
      std::erase_if(classes, [&](const std::string& name) { return util::contains(names, name); });
      found.push_back({line.file->path(), line.file->place_of(line.text).line, std::move(names)});
    }
  };
  for (const auto& written : tags) {
    for (const auto line : util::split(written.tag->start, '\n')) {
      // Where a condition picks the classes, the element may have been given none of them.
      const bool is_conditional = line.find(" ? ") != line.npos || line.find("&&") != line.npos;
      if (!is_conditional || 3 * classes_in(line, classes).size() >= count_quoted_words(line)) {
        take({written.file, line});
      }
    }
  }
  const auto in_tags = std::ssize(found);
  for (std::size_t count = 0; count < k_most_lists && !lists.empty(); ++count) {
    take(std::ranges::max(lists, {},
                          [&](const Line& line) { return classes_in(line.text, classes).size(); }));
  }
  if (const auto line = list_elsewhere(project, classes)) {
    take(*line);
  }
  std::reverse(found.begin() + in_tags, found.end());
  return found;
}

} // namespace vi::provenance
