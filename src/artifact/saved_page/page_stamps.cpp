#include "artifact/saved_page/page_stamps.hpp"

#include "artifact/files/saved_page.hpp"
#include "document/markdown.hpp"
#include "markup/start_tag.hpp"
#include "util/system/log.hpp"
#include <variant>

namespace vi::artifact {
namespace {

using annotation::StampRelation;

/// A served file, read as its format needs.
struct Source {
  fs::path file;
  std::variant<markup::StartTags, document::MarkdownBlocks> content;
};

std::optional<Source> source_named(const Documents& documents, const std::string& name) {
  try {
    if (const auto kept = documents.find(name)) {
      return format_for(kept->file) == document::Format::markdown
                 ? Source{kept->file, document::MarkdownBlocks(kept->text)}
                 : Source{kept->file, markup::StartTags(kept->text)};
    }
  } catch (const util::Failure& failure) {
    // The failure is only logged, since the note matters more than its source line.
    util::log::error(failure.what());
  }
  return std::nullopt;
}

std::optional<CheckedStamp> check_in(const markup::StartTags& tags, const StampedTarget& target) {
  const auto& stamp = target.stamp;
  const markup::Position position{stamp.line, stamp.column};
  if (!tags.has(position, stamp.tag)) {
    return std::nullopt;
  }
  return CheckedStamp{.provenance = {.line = stamp.line, .column = stamp.column, .adapter = "html"},
                      .is_exact =
                          stamp.relation == StampRelation::own && tags.has_sure_column(position)};
}

std::optional<CheckedStamp> check_in(const document::MarkdownBlocks& blocks,
                                     const StampedTarget& target) {
  const auto& stamp = target.stamp;
  const markup::Position stamped{stamp.line, stamp.column};
  const bool is_whole = stamp.relation == StampRelation::own && !target.is_selection;
  const auto found = is_whole ? blocks.find_block(stamped, stamp.tag, target.words)
                              : blocks.find_words(stamped, stamp.tag, target.words);
  if (!found) {
    return std::nullopt;
  }
  const auto [line, column] = found->position;
  return CheckedStamp{.provenance = {.line = line, .column = column, .adapter = "markdown"},
                      .is_exact = found->is_certain};
}

} // namespace

StampCheck check_of_page_stamps(const store::Session& session, const Documents& documents) {
  return [&, sources = std::map<std::string, std::optional<Source>>()](
             const StampedTarget& target) mutable -> std::optional<CheckedStamp> {
    const auto& name = target.stamp.document;
    if (!sources.contains(name)) {
      sources.emplace(name, source_named(documents, name));
    }
    const auto& source = sources.at(name);
    if (!source) {
      return std::nullopt;
    }
    auto checked =
        std::visit([&](const auto& content) { return check_in(content, target); }, source->content);
    if (checked) {
      checked->provenance.file = path_in_project(session, source->file);
    }
    return checked;
  };
}

} // namespace vi::artifact
