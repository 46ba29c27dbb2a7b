#include "artifact/app/app_styles.hpp"

#include "artifact/common/artifact.hpp"
#include "artifact/files/project_files.hpp"
#include "artifact/files/rule_search.hpp"
#include "markup/references.hpp"
#include "util/url.hpp"

#include "util/lists.hpp"
#include "util/text.hpp"
#include <algorithm>
#include <map>

namespace vi::artifact {
namespace {

constexpr std::size_t k_max_imports = 64;

struct Sheet {
  std::string text;
  std::vector<WrittenRule> rules;
  std::vector<fs::path> imports;
};

struct Place {
  fs::path file;
  std::int64_t line = 1;
};

/// What a path on the dev server may be on disk, the likeliest first.
std::vector<std::string> readings_of(const std::string& path) {
  if (path.starts_with("/@fs/")) {
    return {path};
  }
  if (may_hold_styles(path)) {
    return {path, "public" + path, "static" + path};
  }
  // Any other path means a `<style>` in the document of some route.
  return {path + "/index.html", "/index.html"};
}

class RuleFinder {
public:
  explicit RuleFinder(const store::Session& session)
      : m_files(session.project, session.root, may_hold_styles) {}

  std::optional<Place> find(const annotation::StyleRule& rule) {
    // In a still, a `<style>` of the app's own document names no file.
    for (const auto& reading : readings_of(rule.file.value_or("/"))) {
      const auto file = m_files.find(reading);
      auto places = file ? places_of(rule, *file) : std::vector<Place>();
      if (places.empty()) {
        continue;
      }
      // The served line tells identical rules apart, but only in a file that is served line for
      // line.
      if (places.size() > 1 && file->extension() == ".css" && sheet(*file).imports.empty()) {
        std::erase_if(places, [&](const Place& place) { return place.line != rule.line; });
      }
      if (places.size() == 1 && rule.variable_of) {
        move_to_declaration(places.front(), rule.declarations.front());
      }
      return places.size() == 1 ? std::optional(places.front()) : std::nullopt;
    }
    return std::nullopt;
  }

private:
  /// Moves a rule's place down to the line of one of its variables.
  void move_to_declaration(Place& place, const std::string& declaration) {
    const auto name = declaration.substr(0, declaration.find(':') + 1);
    const auto lines = util::split(sheet(place.file).text, '\n');
    const auto found =
        std::find_if(lines.begin() + std::min(place.line - 1, std::ssize(lines)), lines.end(),
                     [&](std::string_view line) { return line.find(name) != line.npos; });
    place.line = found == lines.end() ? place.line : found - lines.begin() + 1;
  }

  /// Finds a rule in `file` and in its imports, since Vite serves those as part of the stylesheet.
  std::vector<Place> places_of(const annotation::StyleRule& rule, const fs::path& file) {
    std::vector<Place> places;
    std::vector files{file};
    for (std::size_t next = 0; next < files.size() && next <= k_max_imports; ++next) {
      const auto& read = sheet(files[next]);
      for (const auto* found : rules_behind(read.rules, rule.selector, rule.declarations)) {
        places.push_back({files[next], found->line});
      }
      for (const auto& imported : read.imports) {
        util::add_once(files, imported);
      }
    }
    return places;
  }

  const Sheet& sheet(const fs::path& file) {
    const auto [entry, is_new] = m_sheets.try_emplace(file);
    if (!is_new) {
      return entry->second;
    }
    try {
      const auto text = util::read_file(file, k_max_component_bytes);
      entry->second = {text, written_rules(file, text), imports_in(text, file)};
    } catch (const util::Failure&) {
      // A file that has just gone has no rules.
    }
    return entry->second;
  }

  std::vector<fs::path> imports_in(std::string_view text, const fs::path& file) {
    std::vector<fs::path> imports;
    for (const auto& reference : markup::references_in_css(text).list) {
      if (reference.use != markup::Use::style || imports.size() >= k_max_imports) {
        continue;
      }
      const auto path = file.parent_path() / util::without_query(reference.url);
      if (auto found = m_files.find(path.native())) {
        imports.push_back(std::move(*found));
      }
    }
    return imports;
  }

  ProjectFiles m_files;
  std::map<fs::path, Sheet> m_sheets;
};

} // namespace

void place_app_styles(const store::Session& session, std::vector<annotation::StyleRule>& rules) {
  RuleFinder finder(session);
  for (auto& rule : rules) {
    const auto place = rule.selector.empty() ? std::nullopt : finder.find(rule);
    rule.file = place ? std::optional(path_in_project(session, place->file)) : std::nullopt;
    rule.line = place ? std::optional(place->line) : std::nullopt;
  }
}

} // namespace vi::artifact
