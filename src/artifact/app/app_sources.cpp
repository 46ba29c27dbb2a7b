#include "artifact/app/app_sources.hpp"

#include "annotation/source_context.hpp"
#include "markup/characters.hpp"
#include "provenance/served_document.hpp"
#include "provenance/stamp_judgement.hpp"
#include "provenance/tag_search.hpp"
#include "provenance/word_search.hpp"
#include "util/crypto.hpp"
#include "util/lists.hpp"
#include "util/system/log.hpp"

namespace vi::artifact {
namespace {

using annotation::Doubt;
using annotation::Stamp;
using annotation::StampRelation;
using provenance::TagInFile;

/// With more tags than this that fit alike, a line would be no better than the file.
constexpr std::size_t k_most_tied_in_file = 4;
constexpr std::size_t k_most_ties_named = 2;

/// An adapter's name is shown outside quotes, so the page may only choose among the known ones.
std::string adapter_of(const Stamp& stamp) {
  const auto name = stamp.adapter.value_or("");
  const bool is_known = markup::is_one_of(
      name, {"react", "next", "svelte", "vue", "vue-inspector", "code-inspector", "astro"});
  return is_known ? name : "app";
}

/// Puts the location at the first of the tags, and names the others as ties.
void locate_at(CheckedStamp& checked, const std::vector<TagInFile>& tags) {
  auto& place = checked.provenance;
  place.file = tags.front().file->path();
  place.line = tags.front().tag->position.line;
  place.column = tags.front().tag->position.column;
  if (tags.size() > 1) {
    auto& context = checked.context.value();
    context.tie_count = std::ssize(tags) - 1;
    std::ranges::transform(std::span(tags).subspan(1, std::min(tags.size() - 1, k_most_ties_named)),
                           std::back_inserter(context.ties.emplace()), &TagInFile::place);
  }
}

} // namespace

void AppSources::keep(const std::string& target_id, const std::string& claimed) {
  find(target_id, claimed, Copy::kept);
}

std::optional<CheckedStamp> AppSources::check(const StampedTarget& target) {
  const auto relation = target.stamp.relation;
  const bool names_file = relation != StampRelation::parsed && relation != StampRelation::none;
  return names_file ? check_named(target) : search(target.stamp);
}

std::optional<CheckedStamp> AppSources::check_named(const StampedTarget& target) {
  const auto& stamp = target.stamp;
  const auto* file = find(target.target_id, stamp.document, Copy::kept);
  if (file == nullptr) {
    return std::nullopt;
  }
  CheckedStamp checked;
  checked.provenance = {
      .file = file->path, .line = 1, .adapter = adapter_of(stamp), .component = stamp.component};
  auto& context = checked.context.emplace(annotation::SourceContext{.document = file->document,
                                                                    .doubt = Doubt::file_only,
                                                                    .chain = stamp.chain,
                                                                    .key = stamp.key});
  if (stamp.relation == StampRelation::usage && !stamp.tag.empty()) {
    context.drawn_by = stamp.tag;
  }
  const bool has_position = stamp.relation != StampRelation::file && stamp.line >= 1;
  if (!file->source) {
    if (has_position && stamp.column >= 0) {
      checked.provenance.line = stamp.line;
      checked.provenance.column = stamp.column;
      context.doubt = Doubt::changed;
    }
    return checked;
  }
  const auto traits = stamp.traits.value_or(annotation::Traits());
  const auto [tags, is_certain] =
      stamp.tag.empty() ? provenance::Judgement() : provenance::judge_stamp(stamp, *file->source);
  if (tags.empty() || tags.size() > k_most_tied_in_file) {
    if (has_position && provenance::tags_named({file->source}, stamp.tag).empty()) {
      return std::nullopt;
    }
    context.words_at = util::unless_empty(
        provenance::search_words(project(), traits, {file->source.get()}).places);
    return checked;
  }
  locate_at(checked, tags);
  context.doubt = is_certain ? std::nullopt : std::optional(Doubt::searched);
  if (context.drawn_by) {
    context.drawn_by = tags.front().tag->name;
  }
  checked.is_exact = is_certain && stamp.relation != StampRelation::ancestor &&
                     stamp.relation != StampRelation::copy;
  auto uses = uses_of(target);
  if (const auto use = stamp.uses ? std::nullopt : search_use(project(), tags.front(), traits)) {
    uses.push_back(*use);
  }
  add_places(context, project(), tags.front(), uses, traits);
  return checked;
}

std::optional<CheckedStamp> AppSources::search(const Stamp& stamp) {
  if (!stamp.traits) {
    return std::nullopt;
  }
  const auto served = stamp.relation == StampRelation::parsed
                          ? provenance::tag_in_served_file(project(), stamp)
                          : std::nullopt;
  const auto [tags, is_around] = served
                                     ? provenance::FoundTags{{*served}}
                                     : provenance::search_tag(project(), stamp.tag, *stamp.traits);
  if (tags.empty()) {
    return std::nullopt;
  }
  CheckedStamp checked{{.adapter = served ? "html" : annotation::k_search_adapter}};
  auto& context = checked.context.emplace();
  locate_at(checked, tags);
  checked.is_exact = served && m_is_unedited(m_session.project / checked.provenance.file);
  if (!checked.is_exact) {
    context.doubt = served ? Doubt::changed : is_around ? Doubt::searched_around : Doubt::searched;
  }
  const auto use = search_use(project(), tags.front(), *stamp.traits);
  add_places(context, project(), tags.front(),
             use ? std::vector{*use} : std::vector<provenance::JudgedUse>(), *stamp.traits);
  return checked;
}

/// The uses, for as long as each is found. A later one would be taken for the use of another tag.
std::vector<provenance::JudgedUse> AppSources::uses_of(const StampedTarget& target) {
  const auto& stamp = target.stamp;
  auto uses = util::items_of(stamp.uses);
  if (stamp.relation == StampRelation::usage && stamp.line < 1 && !uses.empty()) {
    uses = uses.subspan(1);
  }
  std::vector<provenance::JudgedUse> judged;
  for (const auto& use : uses) {
    const auto* file = find(target.target_id, use.document, Copy::not_needed);
    const auto judgement =
        file != nullptr && file->source
            ? provenance::judge_use(use, stamp.traits.value_or(annotation::Traits()), *file->source)
            : provenance::Judgement();
    if (judgement.tags.size() != 1) {
      break;
    }
    judged.push_back({judgement.tags.front(), judgement.is_certain});
  }
  return judged;
}

const provenance::SourceFiles& AppSources::project() {
  return m_project ? *m_project : m_project.emplace(m_index.files());
}

const AppSources::NamedFile* AppSources::find(const std::string& target_id,
                                              const std::string& claimed, Copy copy) {
  // With the target's id in its name, the copy is not pruned while the target is needed.
  const auto name = util::sha256_hex(target_id + '\0' + claimed) + " " + target_id;
  const auto [entry, is_new] = m_named.try_emplace(name);
  auto& file = entry->second;
  try {
    if (is_new) {
      file = load(name, claimed, copy);
    }
  } catch (const util::Failure& failure) {
    // The failure is only logged, since the note matters more than its source line.
    util::log::error(failure.what());
  }
  return file ? &*file : nullptr;
}

std::optional<AppSources::NamedFile> AppSources::load(const std::string& name,
                                                      const std::string& claimed, Copy copy) {
  auto document = m_documents.find(name);
  const bool is_kept = document || copy == Copy::kept;
  if (!document) {
    const auto file = m_files.find(claimed);
    if (!file) {
      return std::nullopt;
    }
    // The file is read before it is tested, so that an edit in between fails the test.
    document = {*file, util::read_file(*file, k_max_component_bytes)};
    if (!m_is_unedited(*file)) {
      return NamedFile{path_in_project(m_session, *file)};
    }
    if (is_kept) {
      m_documents.keep(*file, document->text, name);
    }
  }
  const auto path = path_in_project(m_session, document->file);
  return NamedFile{path, is_kept ? std::optional(name) : std::nullopt,
                   std::make_shared<provenance::SourceFile>(path, document->text)};
}

} // namespace vi::artifact
