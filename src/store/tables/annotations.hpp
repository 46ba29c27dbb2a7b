#pragma once

#include "annotation/annotation.hpp"
#include "protocol/shared.hpp"
#include "store/database/sqlite.hpp"
#include "util/system/clock.hpp"

namespace vi::store {

using annotation::Annotation;

/// Gives a new Annotation its number, and makes this the session's latest change.
void save_annotation(Transaction& transaction, Annotation& annotation);

/// Makes the Annotation the session's latest change, so that tabs fetch it again.
void touch_annotation(Transaction& transaction, std::string_view session_id, std::string_view id);

std::optional<Annotation> find_annotation(Transaction& transaction, std::string_view id);
/// The Annotation that an edit wrote to last, unless another edit has written to it since.
std::optional<Annotation> find_annotation_of_edit(Transaction& transaction,
                                                  std::string_view session_id,
                                                  std::string_view edit_id);
std::vector<Annotation> successors_of(Transaction& transaction, std::string_view id);

/// The Annotations that are neither closed nor discarded, by number.
std::vector<Annotation> open_annotations(Transaction& transaction, std::string_view session_id);
/// The open Annotations and the last 50 to be closed, by number.
std::vector<Annotation> open_and_recently_closed(Transaction& transaction,
                                                 std::string_view session_id);
std::vector<Annotation> changed_since(Transaction& transaction, std::string_view session_id,
                                      std::int64_t change);
/// In the envelope's order.
std::vector<Annotation> annotations_in(Transaction& transaction, std::string_view envelope_id);

struct OpenCounts {
  std::int64_t unsent = 0;
  /// The sent Annotations that no agent has read.
  std::int64_t unread = 0;
  /// All the sent Annotations, read or not.
  std::int64_t sent = 0;
};

OpenCounts count_open(Transaction& transaction, std::string_view session_id);
std::int64_t count_closed(Transaction& transaction, std::string_view session_id);
std::int64_t last_change(Transaction& transaction, std::string_view session_id);

/// What a command of the shell did, kept under its idempotency key.
struct CommandRecord {
  std::optional<std::string> annotation_id;
};

std::optional<CommandRecord> find_command(Transaction& transaction, std::string_view session_id,
                                          std::string_view key);
void record_command(Transaction& transaction, std::string_view session_id, std::string_view key,
                    const CommandRecord& record);

} // namespace vi::store
