#include "artifact/common/documents.hpp"

#include "annotation/source_context.hpp"
#include "artifact/files/saved_page.hpp"
#include "store/tables/sessions.hpp"
#include "util/crypto.hpp"
#include "util/keys.hpp"

namespace vi::artifact {
namespace {

bool is_on_disk(const store::Document& document) {
  try {
    return util::sha256_hex(read_page(document.file)) == document.blob;
  } catch (const util::Failure&) {
    return false;
  }
}

} // namespace

std::string Documents::keep(const fs::path& file, std::string_view text, std::string name) {
  if (m_storage == nullptr) {
    // A page may be loaded many times, in frames or by a script, and only its last bytes count.
    name = name.empty() ? name_of_document(file, "") : name;
    const std::lock_guard lock(m_mutex);
    m_in_memory[name] = {file, std::string(text)};
    return name;
  }
  const auto blob = m_storage->blobs.put(text);
  name = name.empty() ? name_of_document(file, blob) : name;
  auto transaction = m_storage->store.begin();
  store::add_document(transaction, m_session_id, {name, file, blob});
  transaction.commit();
  return name;
}

std::optional<Document> Documents::find(const std::string& name) const {
  if (m_storage == nullptr) {
    const std::lock_guard lock(m_mutex);
    return m_in_memory.contains(name) ? std::optional(m_in_memory.at(name)) : std::nullopt;
  }
  auto transaction = m_storage->store.begin();
  const auto kept = store::find_document(transaction, m_session_id, name);
  transaction.commit();
  return kept ? std::optional(Document{kept->file, m_storage->blobs.get(kept->blob)})
              : std::nullopt;
}

std::string name_of_document(const fs::path& file, const std::string& blob) {
  constexpr std::size_t length = 20;
  return util::sha256_hex(blob + file.native()).substr(0, length);
}

std::set<std::string> edited_documents(store::Store& store,
                                       const std::vector<annotation::Annotation>& annotations) {
  std::map<std::string, store::Document> documents;
  auto transaction = store.begin();
  for (const auto& annotation : annotations) {
    for (const auto& pointed : annotation.subject.targets) {
      const auto name = annotation::document_of(pointed);
      if (auto kept = name ? store::find_document(transaction, annotation.session_id, *name)
                           : std::nullopt) {
        documents[kept->name] = *kept;
      }
    }
  }
  transaction.commit();
  std::erase_if(documents, [](const auto& entry) { return is_on_disk(entry.second); });
  return util::keys_of(documents);
}

} // namespace vi::artifact
