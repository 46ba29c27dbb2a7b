#include "service/provenance.hpp"

#include "artifact/start_tag.hpp"
#include "util/crypto.hpp"
#include "util/log.hpp"

namespace vi::service {
namespace {

constexpr std::size_t k_document_name_length = 20;

struct Source {
  fs::path file;
  std::string html;
};

std::optional<Source> load_source(Context& context, const std::string& session_id,
                                  const std::string& name) {
  auto transaction = context.store.begin();
  const auto document = store::find_document(transaction, session_id, name);
  transaction.commit();
  try {
    if (document) {
      return Source{document->file, context.blobs.get(document->blob)};
    }
  } catch (const util::Failure& failure) {
    // The note matters more than its line.
    util::log::error(failure.what());
  }
  return std::nullopt;
}

} // namespace

std::string keep_document(Context& context, const std::string& session_id, const fs::path& file,
                          std::string_view html) {
  try {
    store::Document document{.file = file, .blob = context.blobs.put(html)};
    document.name =
        util::sha256_hex(document.blob + file.native()).substr(0, k_document_name_length);
    auto transaction = context.store.begin();
    store::add_document(transaction, session_id, document);
    transaction.commit();
    return document.name;
  } catch (const util::Failure& failure) {
    // On a full disk the page is still shown, and its targets have no source line.
    util::log::error(failure.what());
    return "unkept";
  }
}

void establish_provenance(Context& context, const store::Session& session,
                          annotation::Subject& subject) {
  std::map<std::string, std::optional<Source>> sources;
  for (auto& [target, description, stamp] : subject.targets) {
    target.provenance_confidence = annotation::Confidence::unavailable;
    target.source_provenance.reset();
    if (!stamp) {
      continue;
    }
    if (!sources.contains(stamp->document)) {
      sources[stamp->document] = load_source(context, session.id, stamp->document);
    }
    const auto& source = sources[stamp->document];
    if (!source ||
        !artifact::has_start_tag_at(source->html, {stamp->line, stamp->column}, stamp->tag)) {
      continue;
    }
    target.provenance_confidence = stamp->relation == annotation::StampRelation::own
                                       ? annotation::Confidence::exact
                                       : annotation::Confidence::inferred;
    target.source_provenance = {.file = path_in_project(session, source->file),
                                .line = stamp->line,
                                .column = stamp->column,
                                .adapter = "html"};
  }
}

std::string path_in_project(const store::Session& session, const fs::path& path) {
  return path == session.project ? "" : path.lexically_relative(session.project).string();
}

} // namespace vi::service
