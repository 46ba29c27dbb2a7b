#include "store/tables/annotations.hpp"

#include "store/database/decoded.hpp"
#include "store/database/names.hpp"

#include <algorithm>

namespace vi::store {
namespace {

std::string select_annotations(std::string_view rest) {
  return std::string("SELECT id, session_id, number, progress, coalesce(verdict, progress), "
                     "discarded, note, version, edit_id, edit_sequence, subject, envelope_id, "
                     "position, follows, conflicts_with, updated_at, rank, images, supersedes, "
                     "turn FROM annotations ")
      .append(rest);
}

std::vector<Annotation> by_number(std::vector<Annotation> annotations) {
  std::ranges::sort(annotations, {}, &Annotation::number);
  return annotations;
}

} // namespace

Row& operator>>(Row& row, Annotation& annotation) {
  auto progress = annotation::State::draft;
  auto state = progress;
  bool discarded = false;
  std::string subject;
  std::string images;
  std::optional<std::string> turn;
  row >> annotation.id >> annotation.session_id >> annotation.number >> progress >> state >>
      discarded >> annotation.note >> annotation.version >> annotation.last_edit.id >>
      annotation.last_edit.sequence >> subject >> annotation.envelope_id >> annotation.position >>
      annotation.follows >> annotation.conflicts_with >> annotation.updated_at >> annotation.rank >>
      images >> annotation.supersedes >> turn;
  const auto verdict = state == progress ? std::nullopt : std::optional(state);
  annotation.lifecycle = {progress, verdict, discarded};
  annotation.subject = decode_column<annotation::Subject>(subject, "A stored Annotation");
  annotation.images = json::decode<decltype(annotation.images)>(images, "A stored Annotation");
  if (turn) {
    annotation.turn = decode_column<annotation::Turn>(*turn, "A stored Annotation");
  }
  return row;
}

Row& operator>>(Row& row, OpenCounts& counts) {
  return row >> counts.unsent >> counts.unread >> counts.sent;
}

Row& operator>>(Row& row, CommandRecord& record) {
  return row >> record.annotation_id;
}

void save_annotation(Transaction& transaction, Annotation& annotation) {
  if (annotation.number == 0) {
    annotation.number =
        1 + transaction->number("SELECT max(number) FROM annotations WHERE session_id = ?1",
                                annotation.session_id);
    annotation.rank = annotation.number;
  }
  annotation.updated_at = util::now();
  const auto& lifecycle = annotation.lifecycle;
  const auto verdict =
      lifecycle.is_closed() ? std::optional(json::name_of(lifecycle.state())) : std::nullopt;
  transaction->run(
      "INSERT INTO annotations (id, session_id, number, progress, verdict, discarded, note, "
      "  version, edit_id, edit_sequence, subject, envelope_id, position, follows, "
      "  conflicts_with, updated_at, change, rank, images, supersedes, turn) "
      "VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, ?15, ?16, ?17, "
      "  ?18, ?19, ?20, ?21) "
      "ON CONFLICT (id) DO UPDATE SET progress = ?4, verdict = ?5, discarded = ?6, note = ?7, "
      "  version = ?8, edit_id = ?9, edit_sequence = ?10, subject = ?11, envelope_id = ?12, "
      "  position = ?13, follows = ?14, updated_at = ?16, change = ?17, rank = ?18, "
      "  images = ?19, turn = ?21",
      annotation.id, annotation.session_id, annotation.number, json::name_of(lifecycle.progress()),
      verdict, lifecycle.is_discarded(), annotation.note, annotation.version,
      annotation.last_edit.id, annotation.last_edit.sequence, json::encode(annotation.subject),
      annotation.envelope_id, annotation.position, annotation.follows, annotation.conflicts_with,
      annotation.updated_at, last_change(transaction, annotation.session_id) + 1, annotation.rank,
      json::encode(annotation.images), annotation.supersedes,
      annotation.turn ? std::optional(json::encode(*annotation.turn)) : std::nullopt);
}

void touch_annotation(Transaction& transaction, std::string_view session_id, std::string_view id) {
  transaction->run("UPDATE annotations SET change = ?2 WHERE id = ?1", id,
                   last_change(transaction, session_id) + 1);
}

std::optional<Annotation> find_annotation(Transaction& transaction, std::string_view id) {
  return transaction->first<Annotation>(select_annotations("WHERE id = ?1"), id);
}

std::optional<Annotation> find_annotation_of_edit(Transaction& transaction,
                                                  std::string_view session_id,
                                                  std::string_view edit_id) {
  return transaction->first<Annotation>(
      select_annotations("WHERE session_id = ?1 AND edit_id = ?2 ORDER BY rowid DESC LIMIT 1"),
      session_id, edit_id);
}

std::vector<Annotation> successors_of(Transaction& transaction, std::string_view id) {
  return transaction->all<Annotation>(select_annotations("WHERE follows = ?1"), id);
}

std::vector<Annotation> open_annotations(Transaction& transaction, std::string_view session_id) {
  return by_number(transaction->all<Annotation>(
      select_annotations("INDEXED BY annotations_open "
                         "WHERE session_id = ?1 AND verdict IS NULL AND NOT discarded"),
      session_id));
}

std::vector<Annotation> open_and_recently_closed(Transaction& transaction,
                                                 std::string_view session_id) {
  auto annotations = open_annotations(transaction, session_id);
  auto closed = transaction->all<Annotation>(
      select_annotations("INDEXED BY annotations_closed "
                         "WHERE session_id = ?1 AND verdict IS NOT NULL "
                         "ORDER BY change DESC LIMIT 50"),
      session_id);
  std::ranges::move(closed, std::back_inserter(annotations));
  return by_number(std::move(annotations));
}

std::vector<Annotation> changed_since(Transaction& transaction, std::string_view session_id,
                                      std::int64_t change) {
  return by_number(transaction->all<Annotation>(
      select_annotations("WHERE session_id = ?1 AND change > ?2"), session_id, change));
}

std::vector<Annotation> annotations_in(Transaction& transaction, std::string_view envelope_id) {
  return transaction->all<Annotation>(
      select_annotations("WHERE envelope_id = ?1 ORDER BY position"), envelope_id);
}

OpenCounts count_open(Transaction& transaction, std::string_view session_id) {
  const auto counts = transaction->first<OpenCounts>(
      "SELECT sum(progress IN ('draft', 'queued')), sum(progress = 'sent'), "
      "  sum(progress NOT IN ('draft', 'queued')) "
      "FROM annotations INDEXED BY annotations_open "
      "WHERE session_id = ?1 AND verdict IS NULL AND NOT discarded",
      session_id);
  return counts.value_or(OpenCounts());
}

std::int64_t count_closed(Transaction& transaction, std::string_view session_id) {
  return transaction->number("SELECT closed FROM tallies WHERE session_id = ?1", session_id);
}

std::int64_t last_change(Transaction& transaction, std::string_view session_id) {
  return transaction->number("SELECT max(change) FROM annotations WHERE session_id = ?1",
                             session_id);
}

std::optional<CommandRecord> find_command(Transaction& transaction, std::string_view session_id,
                                          std::string_view key) {
  return transaction->first<CommandRecord>(
      "SELECT annotation_id FROM commands WHERE session_id = ?1 AND key = ?2", session_id, key);
}

void record_command(Transaction& transaction, std::string_view session_id, std::string_view key,
                    const CommandRecord& record) {
  transaction->run("INSERT INTO commands VALUES (?1, ?2, ?3, ?4)", session_id, key,
                   record.annotation_id, util::now());
}

} // namespace vi::store
