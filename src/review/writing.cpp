#include "review/writing.hpp"

#include "review/images.hpp"
#include "store/tables/annotations.hpp"
#include "util/crypto.hpp"
#include "util/text.hpp"

#include <fmt/core.h>

#include "annotation/requests.hpp"
#include <algorithm>

namespace vi::review {
namespace {

using annotation::Act;
using annotation::Annotation;
using protocol::Write;

bool is_blank(const std::string& note) {
  return util::trim(note).empty();
}

bool is_empty(const Write& write) {
  return is_blank(write.note) && (!write.images || write.images->empty()) &&
         (!write.turn || annotation::is_empty(*write.turn)) &&
         (!write.subject || !has_requests(*write.subject));
}

bool has_same_content(const Annotation& annotation, const Write& write) {
  const auto hash = &annotation::ReferenceImage::sha256;
  const bool has_same_turn =
      !write.turn || (annotation.turn && annotation.turn->log == write.turn->log);
  const bool has_same_requests =
      !write.subject || (write.subject->adjustments == annotation.subject.adjustments &&
                         write.subject->relations == annotation.subject.relations);
  return annotation.note == write.note && has_same_turn && has_same_requests &&
         (!write.images || std::ranges::equal(annotation.images, *write.images, {}, hash, hash));
}

std::string write_to(store::Transaction& transaction, Annotation annotation, const Write& write) {
  annotation.note = write.note;
  annotation.last_edit = {write.edit_id, write.sequence};
  ++annotation.version;
  if (write.subject) {
    annotation.subject = *write.subject;
  }
  if (write.images) {
    annotation.images = *write.images;
    complete_images(transaction, annotation.session_id, annotation.images);
  }
  if (write.turn) {
    annotation.turn = write.turn;
  }
  // Writing in an Annotation that another tab discarded restores it.
  annotation.lifecycle.apply(Act::restore);
  if (is_blank(write.note)) {
    annotation.lifecycle.apply(Act::unqueue);
  } else if (write.queue) {
    annotation.lifecycle.apply(Act::queue);
  }
  store::save_annotation(transaction, annotation);
  return annotation.id;
}

} // namespace

void check_limits(const Write& write) {
  const auto characters = util::count_characters(write.note);
  if (characters > annotation::k_max_note_characters) {
    throw util::too_large(
        fmt::format("A note is limited to 20,000 characters, and this has {}.", characters));
  }
  if (write.subject && write.subject->targets.size() > annotation::k_max_targets) {
    throw util::too_large(fmt::format("An Annotation is limited to {} targets, and this has {}.",
                                      annotation::k_max_targets, write.subject->targets.size()));
  }
  if (write.images && write.images->size() > annotation::k_max_images) {
    throw util::too_large(fmt::format("An Annotation is limited to {} images, and this has {}.",
                                      annotation::k_max_images, write.images->size()));
  }
  if (write.turn) {
    check_limits(*write.turn);
  }
  if (write.queue && is_blank(write.note)) {
    throw util::invalid("An Annotation needs a note before it is queued.");
  }
}

std::string store_note(store::Transaction& transaction, const std::string& session_id,
                       const Write& write) {
  const auto own = store::find_annotation_of_edit(transaction, session_id, write.edit_id);
  if (own && write.sequence <= own->last_edit.sequence) {
    return own->id;
  }
  const auto meant = own ? own : find_in_session(transaction, session_id, write.annotation_id);
  if (!meant) {
    if (!write.subject) {
      throw util::not_found(fmt::format("This session has no Annotation {} to write to.",
                                        util::quote(write.annotation_id)));
    }
    const Annotation fresh{
        .id = unused_id(transaction, write.annotation_id), .session_id = session_id, .version = 0};
    return write_to(transaction, fresh, write);
  }

  const bool is_same = has_same_content(*meant, write);
  if (meant->lifecycle.is_unsent() && (own || is_same || meant->version == write.base_version)) {
    return write_to(transaction, *meant, write);
  }
  if (is_same || is_empty(write)) {
    return meant->id;
  }
  const Annotation fork{.id = util::random_id("ann"),
                        .session_id = session_id,
                        .version = 0,
                        .subject = meant->subject,
                        .images = meant->images,
                        .turn = meant->turn,
                        .follows = meant->follows,
                        .supersedes = meant->supersedes,
                        .conflicts_with = meant->id};
  return write_to(transaction, fork, write);
}

std::optional<Annotation> find_in_session(store::Transaction& transaction,
                                          const std::string& session_id, std::string_view id) {
  auto found = store::find_annotation(transaction, id);
  return found && found->session_id == session_id ? std::move(found) : std::nullopt;
}

std::string unused_id(store::Transaction& transaction, const std::string& id) {
  constexpr std::string_view prefix = "ann_";
  constexpr std::size_t length = prefix.size() + 10;
  if (id.size() != length || !id.starts_with(prefix) ||
      id.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789", prefix.size()) !=
          std::string::npos) {
    throw util::invalid(fmt::format("{} is not an Annotation's id.", util::quote(id)));
  }
  if (store::find_annotation(transaction, id)) {
    throw util::conflict(fmt::format("The id {} is taken.", id));
  }
  return id;
}

} // namespace vi::review
