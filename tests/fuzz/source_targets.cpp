#include "artifact/files/rule_search.hpp"
#include "artifact/watching/ignore_rules.hpp"
#include "document/markdown.hpp"
#include "markup/characters.hpp"
#include "markup/references.hpp"
#include "markup/source_text.hpp"
#include "provenance/stamp_judgement.hpp"
#include "provenance/tag_search.hpp"
#include "provenance/word_search.hpp"
#include "target.hpp"
#include "util/text.hpp"

namespace vi::fuzz {
namespace {

using namespace artifact;
using namespace markup;
using namespace provenance;

void asset_references(std::string_view text) {
  for (const auto& references : {references_in_css(text), references_in_module(text)}) {
    for (const auto& reference : references.list) {
      require(!reference.url.empty(), "a reference has a URL");
    }
  }
}

/// A served rule's selectors, and from the second line on a source file.
void style_rules(std::string_view input) {
  const auto served = take_field(input);
  const auto ends_line = [](char byte) {
    return byte == '\n' || byte == '\r';
  };
  const auto lines = 1 + std::ranges::count_if(input, ends_line);
  for (const auto* file : {"a.css", "a.scss", "a.vue"}) {
    const auto rules = written_rules(file, input);
    for (const auto& rule : rules) {
      require(rule.line >= 1 && rule.line <= lines, "a rule's line is in the file");
    }
    require(rules_behind(rules, served, {"color: red"}).size() <=
                rules_behind(rules, served, {}).size(),
            "a declaration only narrows the search");
  }
}

void check_positions(std::string_view source, const std::vector<WrittenTag>& tags) {
  PositionCounter positions(source);
  auto at = source.find('<');
  for (const auto& tag : tags) {
    while (at != std::string::npos && positions.at(at) != tag.position) {
      at = source.find('<', at + 1);
    }
    require(at != std::string::npos && source.substr(at + 1).starts_with(tag.name),
            "a tag is written at its position");
  }
}

void component_source(std::string_view bytes) {
  for (const auto* path : {"a.jsx", "a.vue"}) {
    const auto file = std::make_shared<const SourceFile>(path, bytes);
    check_positions(file->text(), file->tags());
    if (file->tags().empty()) {
      continue;
    }
    const auto& last = file->tags().back();
    const std::string name(last.name);
    const annotation::Traits traits{.classes = {last.classes.begin(), last.classes.end()},
                                    .text = last.text,
                                    .words = last.text,
                                    .lineage = {{.tag = name}, {.tag = "div"}}};
    const auto judged = judge_stamp(
        {.line = last.position.line, .column = last.position.column, .tag = name, .traits = traits},
        *file);
    require(!judged.is_certain || judged.tags.front().tag == &last,
            "only the tag at a position is confirmed");
    search_tag({file}, name, traits);
    search_words({file}, traits, {});
  }
}

/// Some words, and from the second line on a Markdown file.
void markdown(std::string_view input) {
  const auto words = take_field(input);
  const auto lines = 1 + std::ranges::count(input, '\n') + std::ranges::count(input, '\r');
  const auto found = document::MarkdownBlocks(input).find_words({1, 0}, "p", words);
  require(!found || found->position.line <= lines, "the words' line is in the file");
}

/// A path, and from the second line on the patterns.
void ignore_rules(std::string_view input) {
  const auto path = "/project/" + std::string(take_field(input));
  const auto ignores = [&](const std::string& patterns) {
    return artifact::IgnoreRules(patterns, "/project/", nullptr, false).ignores(path, true);
  };
  const std::string patterns(input);
  require(ignores(patterns + "\n# A comment") == ignores(patterns), "a comment changes nothing");
  require(ignores(patterns + "\n*") && !ignores(patterns + "\n!*"), "the last pattern decides");
}

const std::array k_targets{Target("asset-references", asset_references),
                           Target("style-rules", style_rules),
                           Target("component-source", component_source),
                           Target("ignore-rules", ignore_rules), Target("markdown", markdown)};

} // namespace
} // namespace vi::fuzz
